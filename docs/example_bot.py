"""A small bot for `classic`, `boxed` and `salvo`: it hides at random, searches a checkerboard, and fires beside hits.

    battleship arena "cmd:python3 docs/example_bot.py" normal

Standard output is only for answers. Print anything else to stderr, which `--log DIR` keeps.
"""

import json
import random
import sys

Square = tuple[int, int]  # A column and a row, from zero.


def name_of(square: Square) -> str:
    return f"{chr(ord('A') + square[0])}{square[1] + 1}"


def square_named(name: str) -> Square:
    return ord(name[0]) - ord("A"), int(name[1:]) - 1


class Bot:
    def __init__(self, rules: dict) -> None:
        width, height = rules.get("width", rules.get("size")), rules.get("height", rules.get("size"))
        self.board = [(column, row) for row in range(height) for column in range(width)]
        self.ships = [ship for ship in rules["ships"] for _ in range(ship.get("count", 1))]
        self.plan: list[Square] = []  # The squares not yet fired at, with the next one last.

    def new_game(self) -> None:
        self.plan = random.sample(self.board, len(self.board))
        self.plan.sort(key=lambda square: sum(square) % 2)

    def place(self) -> str:
        free, words = set(self.board), []
        for ship in self.ships:
            while True:
                (column, row), way = random.choice(self.board), random.choice("HV")
                steps = range(ship["length"])
                hull = {(column + step, row) if way == "H" else (column, row + step) for step in steps}
                if hull <= free:
                    break
            free -= hull
            words.append(f"{ship['name'].replace(' ', '_')}:{name_of((column, row))}:{way}")
        return " ".join(words)

    def shoot(self) -> str:
        return name_of(self.plan.pop())

    def result(self, square: Square, result: str) -> None:
        if result.startswith("hit"):
            self.plan.sort(key=lambda other: abs(other[0] - square[0]) + abs(other[1] - square[1]) == 1)


def main() -> None:
    for line in sys.stdin:
        keyword, _, rest = line.strip().partition(" ")
        if keyword == "rules":  # Always the first line.
            bot = Bot(json.loads(rest))
        elif keyword == "seed":
            random.seed(int(rest))
        elif keyword == "game":
            bot.new_game()
        elif keyword == "place":
            print(bot.place(), flush=True)
        elif keyword == "shoot":
            print(bot.shoot(), flush=True)
        elif keyword == "result":
            name, _, result = rest.partition("=")
            bot.result(square_named(name), result)
        elif keyword == "quit":
            break


if __name__ == "__main__":
    main()

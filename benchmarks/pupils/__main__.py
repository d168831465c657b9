"""Two Markdown tables: `python -m benchmarks.pupils`."""

from functools import partial

from benchmarks.learning.raising import SEEDS, each
from benchmarks.pupils import crowd, teachers
from bot.school.study import RANKED_AGES
from bot.terminal.racing import spread
from learner.games.rules import built_in


def main() -> None:
    print("| Click | One pupil | 1,001 pupils | Ratio |\n|---|---|---|---|")
    for name, (alone, among) in crowd.measure().items():
        print(f"| {name} | {alone:.2f} ms | {among:.2f} ms | {among / alone:.2f} |")
    print("\n| Game | Teacher | Grade at 10 games | At 25 | At 50 |\n|---|---|---|---|---|")
    for game in "classic", "4x4":
        for teacher in teachers.thoughtful, teachers.sparring, teachers.careless:
            grades = each(partial(teachers.grades, teacher, built_in(game), RANKED_AGES), SEEDS)
            print(f"| {game} | {teacher.__name__} | {' | '.join(map(spread, zip(*grades, strict=True)))} |", flush=True)


if __name__ == "__main__":
    main()

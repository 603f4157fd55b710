"""The rows of the one table, as bench.h prints them."""


def row(work, figure, unit, at_most=None, at_least=None):
    target = ""
    if at_most is not None:
        target = f"at most {at_most:g}: {'met' if figure <= at_most else 'MISSED'}"
    if at_least is not None:
        target = f"at least {at_least:g}: {'met' if figure >= at_least else 'MISSED'}"
    line(work, f"{figure:.{2 if figure < 10 else 1 if figure < 100 else 0}f}", unit, target)


def line(work, figure="", unit="", target=""):
    print(f"| {work:62} | {figure:>8} | {unit:16} | {target:22} |", flush=True)


def heading(title):
    line(f"**{title}**")


def head():
    line("Work", "Figure", "Unit", "Target")
    line("-" * 62, "-" * 7 + ":", "-" * 16, "-" * 22)

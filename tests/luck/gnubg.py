"""Drives GNU Backgammon, the peer that luck is compared with."""

import re
import shutil
import subprocess

from tests.rig.processes import environment, missing

LUCK_ONLY = [
    "set analysis moves off",
    "set analysis cube off",
    "set analysis luck on",
    "set analysis luckanalysis cubeful off",
]


def run(folder, commands):
    program = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games") or missing("GNU Backgammon (gnubg)")
    typed = "\n".join(["set confirm new off", "set display off", *commands, ""]).encode()
    home = environment({"HOME": str(folder), "LC_ALL": "C"})
    arguments = [program, "--tty", "--quiet", "--no-rc"]
    subprocess.run(arguments, cwd=folder, env=home, input=typed, stdout=subprocess.DEVNULL, check=True)


def self_play(folder, matches, length):
    """Match files of GNU Backgammon against itself, with seeded dice. A length of 0 is one money game."""
    commands = ["set rng mersenne", "set seed 1", "set player 0 name North", "set player 1 name South"]
    for player in (0, 1):
        commands.append(f"set player {player} gnubg")
        commands += [f"set player {player} {part} evaluation plies 0" for part in ("chequerplay", "cubedecision")]
    commands += ["set jacoby off", f"set automatic game {'on' if length else 'off'}"]
    for number in range(matches):
        commands += [f"new match {length}" if length else "new session", f"export match mat {number}.mat"]
    run(folder, commands)
    return [folder / f"{number}.mat" for number in range(matches)]


def analyse(folder, paths, save=False):
    commands = list(LUCK_ONLY)
    for path in paths:
        commands += [f"import mat {path.name}", "analyse match", *[f"save match {path.stem}.sgf"] * save]
    run(folder, commands)


def luck_of(folder, paths):
    """For each file, the dice and the cubeless luck of each roll."""
    analyse(folder, paths, save=True)
    rolls = re.compile(r";[BW]\[([1-6])([1-6])[a-z]*\][^;]*?LU\[(-?[0-9.]+)\]")
    found = [rolls.findall(path.with_suffix(".sgf").read_text()) for path in paths]
    return [[({int(first), int(second)}, float(luck)) for first, second, luck in file] for file in found]

"""KataGo and GNU Go, which play and label generated games. Both are found on PATH."""
import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np

from library import BLACK, WHITE, Array, names_of


class Engine:
    """A program that answers lines of text."""

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )

    def ask(self, line: str) -> str:
        assert self.process.stdin
        print(line, file=self.process.stdin, flush=True)
        return self.next_line()

    def next_line(self) -> str:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line:
            raise EOFError("the engine has stopped")
        return line.strip()


class KataGo(Engine):
    def __init__(self, network: Path, largest: int) -> None:
        settings = (
            f"numAnalysisThreads=1,numSearchThreads=1,numEigenThreadsPerModel=1,nnMaxBatchSize=1,"
            f"nnCacheSizePowerOfTwo=14,nnMutexPoolSizePowerOfTwo=8,reportAnalysisWinratesAs=BLACK,"
            f"maxBoardXSizeForNNBuffer={largest},maxBoardYSizeForNNBuffer={largest}"
        )
        super().__init__(
            [
                "katago",
                "analysis",
                "-model",
                str(network),
                "-config",
                "/dev/null",
                "-override-config",
                settings,
            ]
        )

    def analyse(
        self, start: Array, first: int, moves: list[str], rules: str, komi: float, visits: int = 1
    ) -> dict[str, Any]:
        stones = [["_BW"[color], name] for color in (BLACK, WHITE) for name in names_of(start == color)]
        query = dict(
            id="q",
            initialStones=stones,
            initialPlayer="_BW"[first],
            rules=rules,
            komi=komi,
            moves=[["WB"[(first + i) % 2], move] for i, move in enumerate(moves)],
            maxVisits=visits,
            boardXSize=start.shape[1],
            boardYSize=start.shape[0],
            includePolicy=True,
            includeOwnership=True,
        )
        answer: dict[str, Any] = json.loads(self.ask(json.dumps(query)))
        if "policy" not in answer:
            raise ValueError(answer)
        return answer

    def ownership(self, grid: Array, to_play: int) -> Array:
        """From 1 for Black to -1 for White, by one evaluation."""
        return np.reshape(self.analyse(grid, to_play, [], "japanese", 6.5)["ownership"], grid.shape)


class GnuGo(Engine):
    def __init__(self, level: int, seed: int = 1) -> None:
        super().__init__(
            ["gnugo", "--mode", "gtp", "--level", str(level), "--seed", str(seed), "--never-resign"]
        )

    def command(self, line: str) -> str:
        answer = " ".join([self.ask(line), *iter(self.next_line, "")])
        if not answer.startswith("="):
            raise ValueError(f"{line}: {answer}")
        return answer[1:].strip()

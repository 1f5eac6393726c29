"""Runs the snippets in GNU Octave. `python -m tests.diagnosis.record_octave` rewrites the files in printouts/."""

import os
import subprocess
from itertools import product
from pathlib import Path

from nncore.diagnosis.assignments import ASSIGNMENTS
from nncore.diagnosis.snippets import SNIPPETS

FOLDER = Path(__file__).with_name("printouts")
MATRICES = "D1 = reshape(grad(1:20), 5, 4); D2 = reshape(grad(21:end), 3, 6);"
OTHER_WAYS = {  # of handing in the course's problem
    "row.txt": "format short, grad'",
    "matrices.txt": f"{MATRICES} format short, D1, D2",
    "wide-matrices.txt": f"{MATRICES} D1, D2",
    "bare-matrices.txt": f"{MATRICES} format short, disp(D1), disp(D2)",
    "scale-factor.txt": f"{MATRICES} format short, fixed_point_format(true); D1, D2",
    "short-g.txt": "format short g, grad",
    "mat2str.txt": f"{MATRICES} disp(mat2str(D1, 6)), disp(mat2str(D2, 6))",
    "saved-text.mat": "save_header_format_string(''); clear sines; save course-right-saved-text.mat",
    "saved-v7.mat": "clear sines; save -v7 course-right-saved-v7.mat",
}


def octave(code, bug=False):
    command = ["octave-cli", "--quiet", "--norc", "--no-history", "--eval", code]
    environment = os.environ | {"BUG": str(int(bug))}
    return subprocess.run(command, cwd=FOLDER, env=environment, capture_output=True, text=True, check=True).stdout


if __name__ == "__main__":
    for name, code, style in product(["small", "course"], ["right", "wrong"], ["short", "long"]):
        snippet = SNIPPETS["octave"].code(ASSIGNMENTS[name]).replace("format long", f"format {style}")
        (FOLDER / f"{name}-{code}-{style}.txt").write_text(octave(snippet, code == "wrong"))
    for name, code in OTHER_WAYS.items():
        if printed := octave(SNIPPETS["octave"].code(ASSIGNMENTS["course"]).rstrip() + ";\n" + code):
            (FOLDER / f"course-right-{name}").write_text(printed)

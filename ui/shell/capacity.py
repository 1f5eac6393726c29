"""How much more this process can take. Past that, newcomers wait, and those who are in carry on."""

import random
from pathlib import Path

import psutil
import streamlit as st

from nncore.formulas.text import _
from ui import jobs
from ui.shell import visitors

SPARE_BYTES = 200_000_000  # of free memory that no visitor may take
MOST_VISITORS = 400
CGROUP = Path("/sys/fs/cgroup")
# The limit, the use, the statistics, and the line of those that counts files which can be dropped: version 2, then 1.
CGROUP_FILES = (
    ("memory.max", "memory.current", "memory.stat", "inactive_file"),
    ("memory/memory.limit_in_bytes", "memory/memory.usage_in_bytes", "memory/memory.stat", "total_inactive_file"),
)


def spare_memory() -> int:
    """The bytes that visitors may still take: of the machine's, or of a container's, which psutil does not see."""
    free = [psutil.virtual_memory().available]
    for *names, droppable in CGROUP_FILES:
        if (CGROUP / names[0]).exists():
            limit, used, statistics = ((CGROUP / name).read_text().strip() for name in names)
            if limit != "max":
                counts = dict(line.split() for line in statistics.splitlines())
                free.append(int(limit) - int(used) + int(counts.get(droppable, 0)))
    return min(free) - SPARE_BYTES


def admits() -> bool:
    """Whether this session may go on to its page. One that was let in, or whose visitor has files here, always may."""
    if not st.session_state.get("admitted"):
        is_full = visitors.present() >= MOST_VISITORS or jobs.is_busy() or spare_memory() < 0
        st.session_state["admitted"] = not is_full or visitors.has_files()
    return st.session_state["admitted"]


def waiting_room() -> None:
    st.title("Backprop Lab", anchor=False)
    st.info(
        _("The server is busy. Keep this page open: it goes on by itself when there is room."),
        icon=":material/hourglass_top:",
    )

    @st.fragment(run_every=random.uniform(3, 6))  # or a class would all ask again at once
    def ask_again() -> None:
        if admits():
            st.rerun()

    ask_again()

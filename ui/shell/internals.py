"""Every call into Streamlit's undocumented runtime. `requirements.txt` allows the versions on which these work."""

from typing import TypeGuard

from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def session_id() -> str | None:
    """Of the page that this thread is drawing, if any."""
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else None


def is_connected(session: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(session)


def keep_uploads_in_memory(most_bytes: int) -> None:
    """The server would put any upload over 1 MB in a temporary file."""
    MultiPartParser.spool_max_size = most_bytes


def never_look_up_addresses() -> None:
    """A connection from another site would make the server ask the internet for its public address."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def is_upload(value: object) -> TypeGuard[UploadedFile]:
    """False for a deleted file too, which an upload field can go on reporting."""
    return isinstance(value, UploadedFile)


def delete_upload(upload: UploadedFile) -> None:
    """Drops the server's own copy, which would last as long as the session."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]

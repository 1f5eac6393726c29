import asyncio
from concurrent.futures import ThreadPoolExecutor

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser

import app  # noqa: F401


def test_the_server_does_not_spool_a_large_upload_to_disk():
    async def body():
        yield b'--cut\r\nContent-Disposition: form-data; name="file"; filename="rows.csv"\r\n\r\n'
        yield b"1,2\n" * 1_000_000 + b"\r\n--cut--\r\n"

    def parse():
        parser = MultiPartParser(Headers({"content-type": "multipart/form-data; boundary=cut"}), body())
        return asyncio.run(parser.parse())["file"].file

    with ThreadPoolExecutor() as pool, pool.submit(parse).result() as file:  # Playwright may own this thread's loop
        assert file.name is None  # a file on disk has a descriptor here

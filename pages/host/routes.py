"""What the browser fetches without a rerun: its own code, and a scene's frames."""

from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from mergelab import browser
from pages.host import frames

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
_FILES = {
    file.name: file.read_bytes() for file in sorted(browser.FOLDER.iterdir()) if file.suffix in _MEDIA_TYPES
}
_VERSION = sha256(b"".join(_FILES.values())).hexdigest()[:10]

#: Relative to the page, so that the app also works under `server.baseUrlPath`.
ASSETS = f"_mergelab/code/{_VERSION}/"
SCENES = "_mergelab/scenes/"


async def _file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _FILES:
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_FILES[name], media_type=_MEDIA_TYPES[Path(name).suffix], headers=headers)


def _frames(request: Request) -> Response:
    scene, number = frames.find(request.path_params["scene"]), request.path_params["number"]
    peeking = "peeks" in request.query_params
    if scene is None or number * (1 if peeking else scene.window) > scene.steps:
        return Response(status_code=404)
    body = (frames.peeks if peeking else frames.window)(scene, number)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "no-store"}
    return Response(body, media_type="application/json", headers=headers)


ROUTES = [
    Route("/{base:path}_mergelab/code/{version}/{name}", _file),
    Route("/{base:path}_mergelab/scenes/{scene}/{number:int}", _frames),
]

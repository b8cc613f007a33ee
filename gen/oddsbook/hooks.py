"""The MkDocs adapter, and the only module that imports MkDocs.

A site's gen/hooks.py is `from oddsbook.hooks import *`. The names in `__all__` are for MkDocs.
"""

import contextlib
import logging
import os
import posixpath
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException, PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files, InclusionLevel, get_files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, meta

from .engine.computation import Computation
from .engine.errors import AuthorError, BuildError
from .engine.rendering.publication import STYLESHEETS, Publication
from .engine.review.snapshots import outdated_notice
from .engine.running.cache import seal_for
from .engine.running.inputs import Probe
from .engine.running.runner import Runner
from .engine.running.watching import Watcher, watched_inputs
from .engine.site import PageSource, Site, read_settings, read_source

__all__ = [
    "on_files",
    "on_page_content",
    "on_page_markdown",
    "on_post_page",
    "on_pre_build",
    "on_serve",
    "on_shutdown",
    "on_startup",
]

log = logging.getLogger("mkdocs.plugins.oddsbook")


class _State:
    """MkDocs loads a hook once and calls it for every rebuild."""

    publication: Publication
    files: Files
    shows_drafts = False
    runner = Runner(lambda line: log.info("Oddsbook: %s", line))
    site: Site
    watched: Collection[tuple[Probe, str]] = ()
    watcher: Watcher | None = None
    doorbell: tempfile.TemporaryDirectory[str] | None = None


_state = _State()


def on_startup(command: str, dirty: bool) -> None:
    # Under `serve --clean` the command is "build", so only on_serve can tell that we are serving.
    _state.shows_drafts = _state.runner.stays_warm = command == "serve"


def on_serve(server: Any, **_: object) -> None:
    # MkDocs can only watch whole folders, and for any event. So Oddsbook watches exactly what
    # the generators used, and asks for a rebuild by changing a file in a folder of its own.
    doorbell = _state.doorbell = tempfile.TemporaryDirectory(prefix="oddsbook-serve-")
    server.watch(doorbell.name)
    _state.watcher = Watcher(lambda: _ring(Path(doorbell.name, "bell")))
    _state.watcher.watch(_state.watched)
    _state.runner.stays_warm = True
    if _state.watched:
        _state.runner.warm_up(_state.site, seal_for(_state.site.root))


def on_shutdown() -> None:
    _state.runner.close()
    if _state.watcher and _state.doorbell:
        _state.watcher.stop()
        _state.doorbell.cleanup()


def on_pre_build(config: MkDocsConfig) -> None:
    """All that can fail is done here, since MkDocs empties the site folder next."""
    if _state.watcher:
        _state.watcher.watch([])
    with _as_mkdocs_error():
        site = _state.site = _site(config, with_drafts=_state.shows_drafts)
        computation = Computation(site, _state.runner)
        by_mkdocs = [config.docs_dir, config.config_file_path, *config.watch]
        _state.watched = watched_inputs(computation.outcomes.values(), by_mkdocs)
        if _state.watcher:
            _state.watcher.watch(_state.watched)
        _state.publication = Publication(computation)
    if notice := outdated_notice(computation):
        log.info("Oddsbook: %s", notice)
    extensions: list[Any] = config.markdown_extensions
    extensions[:] = [*filter(_is_kept, extensions), _state.publication.extension]
    # On every page, so that instant navigation never arrives at math without them.
    config.extra_css[:] = dict.fromkeys([*STYLESHEETS, *config.extra_css])


def on_files(files: Files, config: MkDocsConfig) -> None:
    _state.files = files
    for page in files.documentation_pages():
        # Or `--dirty` would keep a page whose numbers have changed.
        page.is_modified = lambda: True  # type: ignore[method-assign]
    for uri, content in _state.publication.files.items():
        files.append(
            File.generated(config, uri, content=content, inclusion=InclusionLevel.INCLUDED)
        )


@event_priority(100)  # Before other plugins rewrite the page.
def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    with _as_mkdocs_error():
        source = PageSource(page.file.src_uri, _shown_path(page.file, config), markdown)
        return _state.publication.expand(source)


def on_page_content(html: str, page: Page, **_: object) -> None:
    # MkDocs looked for anchors before the results were put in.
    anchors = _state.publication.anchors(page.file.src_uri)
    page.present_anchor_ids = anchors.union(page.present_anchor_ids or ())
    with _as_mkdocs_error():
        _state.publication.check_page()


@event_priority(100)  # Before other plugins minify the page.
def on_post_page(output: str, page: Page, **_: object) -> str:
    def url_of(uri: str) -> str:
        return get_relative_url(_state.files.src_uris[uri].url, page.url)

    return _state.publication.finish(output, page.file.src_uri, url_of)


def load_site(config_file: Path) -> Site:
    """The site as `mkdocs build` would see it, for the command line."""
    try:
        return _site(load_config(str(config_file)), with_drafts=False)
    except MkDocsException as error:
        raise AuthorError(f"cannot read {config_file}: {error.message}") from None


@contextlib.contextmanager
def _as_mkdocs_error() -> Iterator[None]:
    try:
        yield
    except (AuthorError, BuildError) as error:
        raise PluginError(str(error)) from None


def _ring(bell: Path) -> None:
    with bell.open("a") as file:
        file.write("!")


def _is_kept(extension: object) -> bool:
    """Oddsbook's extension takes the place of stock markdown-katex, and of an earlier build's."""
    name = extension if isinstance(extension, str) else type(extension).__module__
    return not name.startswith(("markdown_katex", "oddsbook."))


def _site(config: MkDocsConfig, with_drafts: bool) -> Site:
    inclusion = InclusionLevel.is_in_serve if with_drafts else InclusionLevel.is_included
    order = {uri: place for place, uri in enumerate(dict.fromkeys(_nav_uris(config.nav)))}
    files = sorted(
        get_files(config).documentation_pages(inclusion=inclusion),
        key=lambda file: order.get(file.src_uri, len(order)),
    )
    names = [
        name for name in config.markdown_extensions if isinstance(name, str) and _is_kept(name)
    ]
    return Site(
        root=_root(config),
        pages=[_page_source(file, config) for file in files],
        extensions={name: config.mdx_configs.get(name, {}) for name in names},
        **read_settings(config.extra.get("oddsbook")),
    )


def _nav_uris(nav: object) -> Iterator[str]:
    if isinstance(nav, str):
        yield posixpath.normpath(nav).lstrip("/")
    elif isinstance(nav, list | dict):
        for item in nav.values() if isinstance(nav, dict) else nav:
            yield from _nav_uris(item)


def _root(config: MkDocsConfig) -> Path:
    return Path(config.config_file_path or "mkdocs.yml").absolute().parent.resolve()


def _shown_path(file: File, config: MkDocsConfig) -> str:
    docs = os.path.relpath(os.path.realpath(config.docs_dir), _root(config))
    return Path(docs, file.src_uri).as_posix()


def _page_source(file: File, config: MkDocsConfig) -> PageSource:
    path = _shown_path(file, config)
    text = read_source(Path(str(file.abs_src_path)), path)
    body, _ = meta.get_data(text)
    first_line = 1 + text.count("\n") - body.count("\n")
    return PageSource(file.src_uri, path, body, first_line, file.inclusion is InclusionLevel.DRAFT)

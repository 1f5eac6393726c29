"""A page's setup. The URL is its only home: widgets write to the URL, and everything reads from it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from typing import Any, TypeVar

import streamlit as st

from ui import escape
from ui.i18n import _, translate
from ui.kinds import Setting
from ui.settings import EVERY_PAGE, PLAYERS_OWN, PRESET_NAME, STEP
from ui.widgets import controlled

T = TypeVar("T")
Values = Mapping[Setting[Any], Any]


class Setup:
    """The values of `settings`: the URL's, or else the chosen preset's, or else `defaults`, or else their own."""

    def __init__(
        self, *settings: Setting[Any], defaults: Values | None = None, presets: Mapping[str, Values] | None = None
    ) -> None:
        self.settings = {setting.name: setting for setting in settings}
        self._defaults = {setting: setting.default for setting in settings} | dict(defaults or {})
        self._values: dict[Setting[Any], Any] = {}
        if presets:
            self._defaults |= presets[self._read(self.settings[PRESET_NAME])]
        self._values = {setting: self._read(setting) for setting in settings}

    def _read(self, setting: Setting[T]) -> T:
        text = st.query_params.get(setting.name)
        try:
            return self._defaults[setting] if text is None else setting.parse(text)
        except ValueError:
            self.refuse(setting, str(text))
            return self._defaults[setting]

    def reset(self, setting: Setting[Any]) -> None:
        self._values[setting] = self._defaults[setting]
        st.query_params.pop(setting.name, None)

    def refuse(self, setting: Setting[Any], text: str) -> None:
        """Falls back to the default, with a notice."""
        self.reset(setting)
        notice = _(
            "“{value}” is not a possible value of {name}, so it was ignored.", value=text[:40], name=setting.name
        )
        st.toast(escape.markdown(notice), icon=":material/info:", duration="long")

    def changed(self, texts: Mapping[str, str]) -> "Setup":
        """Another setup: the preset's, with `texts` in the place of the URL. Impossible values are passed over."""
        other = copy(self)
        other._values = dict(self._defaults)
        for name in texts.keys() & self.settings.keys():
            with suppress(ValueError):
                other._values[self.settings[name]] = self.settings[name].parse(texts[name])
        return other

    def change_default(self, setting: Setting[T], default: T) -> None:
        """For a default that depends on other settings."""
        if setting.name not in st.query_params and self.is_default(setting):
            self._values[setting] = default
        self._defaults = self._defaults | {setting: default}

    def default(self, setting: Setting[T]) -> T:
        return self._defaults.get(setting, setting.default)

    def is_default(self, setting: Setting[Any]) -> bool:
        return bool(self[setting] == self.default(setting))

    def __getitem__(self, setting: Setting[T]) -> T:
        """A setting that this page does not offer has its default."""
        return self._values.get(setting, self.default(setting))

    def __contains__(self, setting: Setting[Any]) -> bool:
        return setting in self._values

    def widget(self, setting: Setting[Any], also: Callable[[Any], Values] | None = None, **options: Any) -> None:
        """Draws the setting's widget. `also` gives other settings that change with it; `options` go to Streamlit."""

        def change(value: Any) -> None:
            self.set({setting: value, **(also(value) if also else {})})

        wiring = controlled(f"setting.{setting.name}", setting.in_widget(self[setting]), change)
        words = {"label": translate(setting.label), "help": setting.help and translate(setting.help)}
        setting.widget(self[setting], **words | wiring | options)

    def preset_widget(self, setting: Setting[str], *defining: Setting[Any], **options: Any) -> None:
        """The list of presets. It claims none once a `defining` setting has been changed."""
        shown = copy(self)
        if not all(map(self.is_default, defining)):
            shown._values = self._values | {setting: None}
        shown.widget(setting, label_visibility="collapsed", placeholder=_("Your own setup"), **options)

    def set(self, values: Values) -> None:
        """Changes settings, from a callback."""
        self.write({setting.name: setting.format(value) for setting, value in values.items()})

    def write(self, texts: Mapping[str, str]) -> None:
        """Puts text in the URL, where the next run checks it. A new preset starts afresh."""
        # The player's own parameters are out of date here, so they are left for it to put back.
        url = {name: text for name, text in st.query_params.items() if name not in PLAYERS_OWN}
        if PRESET_NAME in texts:
            url = {name: text for name, text in url.items() if name in EVERY_PAGE} | {STEP.name: "0"}
        for name in texts.keys() & self.settings.keys():
            for stale in self.settings[name].resets:
                url.pop(stale, None)
        for name, text in texts.items():
            url[name] = text
            with suppress(KeyError, ValueError):
                setting = self.settings[name]
                url[name] = setting.format(value := setting.parse(text))
                if value == self._defaults[setting]:
                    del url[name]
        st.query_params.from_dict(url)

    def texts(self, settings: Iterable[Setting[Any]]) -> dict[str, str]:
        """The values of `settings` as they are written in a URL."""
        return {setting.name: setting.format(self[setting]) for setting in settings}

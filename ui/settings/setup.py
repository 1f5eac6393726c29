"""A page's setup. The URL is its only home: widgets write to the URL, and everything reads from it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from copy import copy
from typing import Any

import streamlit as st

from nncore.formulas.text import _
from nncore.translation import locale, using
from ui.settings import EVERY_PAGE, PLAYERS_OWN, PRESET_NAME, STEP
from ui.settings.fields import Setting
from ui.settings.widgets import controlled
from ui.shell import escape

Values = Mapping[Setting[Any], Any]


class Setup:
    """The values of `settings`: the URL's, or else the chosen preset's, or else `defaults`, or else their own."""

    def __init__(
        self, *settings: Setting[Any], defaults: Values | None = None, presets: Mapping[str, Values] | None = None
    ) -> None:
        self.settings = {setting.name: setting for setting in settings}
        self._defaults = {setting: setting.default for setting in settings} | dict(defaults or {})
        self._values: dict[Setting[Any], Any] = {}
        self._given = set(st.query_params)
        self.idle: Collection[Setting[Any]] = ()  # the settings that have no effect just now, and so no widget
        self._locale = locale()  # callbacks run before the next run has chosen one
        if presets:
            self._defaults |= presets[self._read(self.settings[PRESET_NAME])]
        self._preset = self._defaults  # before any default was made to depend on other settings
        self._values = {setting: self._read(setting) for setting in settings}

    def _read[T](self, setting: Setting[T]) -> T:
        text = st.query_params.get(setting.name)
        try:
            return self._defaults[setting] if text is None else setting.parse(text)
        except ValueError:
            self.refuse(setting, str(text))
            return self._defaults[setting]

    def reset(self, setting: Setting[Any]) -> None:
        self._values[setting] = self._defaults[setting]
        self._given.discard(setting.name)
        st.query_params.pop(setting.name, None)

    def refuse(self, setting: Setting[Any], text: str) -> None:
        """Falls back to the default, with a notice."""
        self.reset(setting)
        _say_ignored(text, setting.name)

    def changed(self, texts: Mapping[str, str]) -> Setup:
        """Another setup: the preset's, with `texts` in the place of the URL. Impossible values are passed over."""
        other = copy(self)
        other._defaults, other._values, other._given = self._preset, dict(self._preset), set(texts)
        for name in texts.keys() & self.settings.keys():
            with suppress(ValueError):
                other._values[self.settings[name]] = self.settings[name].parse(texts[name])
        return other

    def change_default[T](self, setting: Setting[T], default: T) -> None:
        """For a default that depends on other settings."""
        if setting.name not in self._given and self.is_default(setting):
            self._values[setting] = default
        self._defaults = self._defaults | {setting: default}

    def changes(self, settings: Iterable[Setting[Any]]) -> dict[str, str]:
        """The texts that `changed` needs to give these settings back, whatever the others have become."""
        return self.texts(each for each in settings if not self[each] == self._preset[each] == self.default(each))

    def default[T](self, setting: Setting[T]) -> T:
        return self._defaults.get(setting, setting.default)

    def is_default(self, setting: Setting[Any]) -> bool:
        return bool(self[setting] == self.default(setting))

    def __getitem__[T](self, setting: Setting[T]) -> T:
        """A setting that this page does not offer has its default."""
        return self._values.get(setting, self.default(setting))

    def __contains__(self, setting: Setting[Any]) -> bool:
        return setting in self._values

    def widget(self, setting: Setting[Any], also: Callable[[Any], Values] | None = None, **options: Any) -> None:
        """Draws the setting's widget. `also` gives other settings that change with it; `options` go to Streamlit."""
        if setting in self.idle:
            return

        def change(value: Any) -> None:
            self.set({setting: value, **(also(value) if also else {})})

        wiring = controlled(f"setting.{setting.name}", setting.in_widget(self[setting]), change)
        words = {"label": _(setting.label), "help": setting.help and _(setting.help)}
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
        """Puts text in the URL. A new preset starts afresh. If any text is refused, nothing changes."""
        values = {}
        for name in texts.keys() & self.settings.keys():
            try:
                values[self.settings[name]] = self.settings[name].parse(texts[name])
            except ValueError:
                with using(self._locale):
                    _say_ignored(texts[name], _(self.settings[name].label), self.settings[name].help)
                return
        # The player's own parameters are out of date here, so they are left for it to put back.
        url = {name: text for name, text in st.query_params.items() if name not in PLAYERS_OWN}
        if PRESET_NAME in texts:
            url = {name: text for name, text in url.items() if name in EVERY_PAGE} | {STEP.name: "0"}
        stale = {name for setting, value in values.items() if value != self[setting] for name in setting.resets}
        url = {name: text for name, text in url.items() if name not in stale} | dict(texts)
        for setting, value in values.items():
            url[setting.name] = setting.format(value)
            if value == self._defaults[setting] == self._preset[setting]:
                del url[setting.name]
        st.query_params.from_dict(url)

    def texts(self, settings: Iterable[Setting[Any]]) -> dict[str, str]:
        """The values of `settings` as they are written in a URL."""
        return {setting.name: setting.format(self[setting]) for setting in settings}


def _say_ignored(text: str, name: str, limits: str | None = None) -> None:
    notice = _("“{value}” is not a possible value of {name}, so it was ignored.", value=text[:40], name=name)
    st.toast(escape.markdown(f"{notice} {_(limits) if limits else ''}"), icon=":material/info:", duration="long")

"""Runs the script's and the site's cases in each browser."""

import script_cases
import site_cases
from browsers import Browser, Chromium, Firefox, WebKit

DESKTOP = (800, 600)


class InChromium(script_cases.ScriptCases, site_cases.SiteCases):
    size = DESKTOP

    @classmethod
    def start_browser(cls) -> Browser:
        return Chromium()


class InFirefox(script_cases.ScriptCases, site_cases.SiteCases):
    size = DESKTOP

    @classmethod
    def start_browser(cls) -> Browser:
        return Firefox({"layout.css.scroll-driven-animations.enabled": False})


class InFirefoxWithScrollTimelines(site_cases.SiteCases):
    size = DESKTOP

    @classmethod
    def start_browser(cls) -> Browser:
        return Firefox({"layout.css.scroll-driven-animations.enabled": True})


class InWebKit(script_cases.ScriptCases, site_cases.SiteCases):
    size = DESKTOP

    @classmethod
    def start_browser(cls) -> Browser:
        return WebKit()

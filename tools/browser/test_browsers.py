"""Runs the script's, the site's and the portfolio's cases in each browser."""

import base64
import re

import portfolio_cases
import script_cases
import site_cases
from browsers import Browser, Chromium, Firefox, WebKit

DESKTOP = (800, 600)


class InChromium(script_cases.ScriptCases, site_cases.SiteCases, portfolio_cases.PortfolioCases):
    size = DESKTOP

    @classmethod
    def start_browser(cls) -> Browser:
        return Chromium()


class InFirefox(script_cases.ScriptCases, site_cases.SiteCases, portfolio_cases.PortfolioCases):
    size = DESKTOP

    @classmethod
    def start_browser(cls) -> Browser:
        return Firefox({"layout.css.scroll-driven-animations.enabled": False})

    def test_printing_gives_every_picture(self) -> None:
        self.browser.open(self.address + "colors/#page-3")
        pdf = base64.b64decode(self.browser.call("/print", {}))
        self.assertEqual(
            len(re.findall(rb"/Subtype /Image\s+/Width \d{3}\s", pdf)), portfolio_cases.COLOR_COUNT
        )


class InFirefoxWithScrollTimelines(site_cases.SiteCases):
    size = DESKTOP

    @classmethod
    def start_browser(cls) -> Browser:
        return Firefox({"layout.css.scroll-driven-animations.enabled": True})


class InWebKit(script_cases.ScriptCases, site_cases.SiteCases, portfolio_cases.PortfolioCases):
    size = DESKTOP

    @classmethod
    def start_browser(cls) -> Browser:
        return WebKit()

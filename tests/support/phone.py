"""A phone at the table: a real browser page that counts its taps."""

from playwright.sync_api import expect

HOST = "table.test"
# A little longer than the time in which a second tap on the same spot counts as a doubled one.
BEAT = 470

expect.set_options(timeout=15_000)


class Phone:
    def __init__(self, browser, server, size=(390, 844), host=HOST, **options):
        self.server, self.host = server, host
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(
            **{"viewport": viewport, "has_touch": True, "locale": "en-GB"} | options
        )
        self.page = self.context.new_page()
        self.taps = 0
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_policy_violation)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def url(self, path):
        return f"http://{self.host}:{self.server.port}{path}"

    def open(self, path):
        self.page.goto(self.url(path))
        return self

    def tap(self, selector):
        self.page.locator(selector).locator("visible=true").first.tap()
        self.taps += 1

    def tap_on(self, name):
        """The link or button whose label has these words."""
        self.tap(f':is(a, button, summary, label):has-text("{name}")')

    def press(self, *keys):
        """Keys of the pad, one after another, and then a breath."""
        for key in keys:
            self.tap(f'[data-key="{key}"]')
        self.page.wait_for_timeout(BEAT)

    def numbers(self, *numbers):
        self.press(*(f"number:{number}" for number in numbers))

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def sees_totals(self, *totals):
        expect(self.page.locator(".sheet tfoot td b")).to_have_text([str(total) for total in totals])

    def wait_until_sent(self):
        expect(self.page.locator("tbody.unsent")).to_have_count(0)

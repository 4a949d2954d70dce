"""Before anything unsaved is dropped, it is asked about, or kept to go back to."""

from collections.abc import Callable
from functools import partial

from core.errors import InputError
from perceptron_gui.app.documents import earlier
from perceptron_gui.app.documents.document import Document
from perceptron_gui.app.documents.saver import Saver
from perceptron_gui.app.documents.session import Session
from perceptron_gui.state.lessons.scenes import Unsaved
from perceptron_gui.widgets import asking


class Protector:
    """A question returns if the user saved or discarded, and raises if they cancelled."""

    def __init__(self, document: Document, saver: Saver) -> None:
        self._document, self._saver, self._open_lesson = document, saver, document.open_lesson

    def replace_data(self, headline: str, put: Callable[[], None]) -> bool:
        """A lesson of the user's own stays open behind other data; a built-in one closes."""
        steps = [self.before_dropping_work]
        if self._open_lesson.built_in:
            steps.append(self.before_closing_lesson)
        return self._document.attempt(headline, *steps, partial(self.keeping_settings, put))

    def keeping_settings(self, put: Callable[[], None]) -> None:
        """Settings that nobody is asked about go under Open recent, once `put` has dropped them."""
        document, display = self._document, self._document.state.display
        session, title = Session.of(document).unasked(), document.full_title
        put()
        if session is None:
            return
        try:
            write = partial(earlier.write, session)
            earlier.add(asking.wait_for(document.window, "Keeping your place", write), title)
        except (OSError, InputError) as error:
            display.notice.emit(f"Your earlier settings are not kept. {error}")
        except asking.CancelError:
            return
        else:
            if session.status.files.input:  # Going from sample to sample stays quiet.
                display.confirmation.emit("Your earlier work is under File ▸ Open recent.")

    def before_dropping_work(self) -> None:
        if self._document.work_to_ask_about:
            self._offer(self._document.title, self._saver.save_work)

    def before_closing_lesson(self) -> None:
        least = Unsaved.CONTENT if self._open_lesson.built_in else Unsaved.SETTINGS
        if self._open_lesson.unsaved >= least:
            self._offer_lesson()

    def before_quitting(self) -> None:
        """Settings are not asked about: the next start offers to continue with them."""
        if self._document.unsaved_work is Unsaved.CONTENT:
            self._offer(self._document.title, partial(self._saver.save_work, mind_settings=False))
        if self._open_lesson.unsaved is Unsaved.CONTENT:
            self._offer_lesson()

    def _offer_lesson(self) -> None:
        self._offer(self._open_lesson.lesson.title, self._saver.save_lesson, "the lesson ")

    def _offer(self, title: str, save: Callable[[], None], kind: str = "") -> None:
        question, text = f"Save {kind}“{title}”?", "Changes that are not saved will be lost."
        if asking.confirm(self._document.window, question, text, "Save", "Discard"):
            save()

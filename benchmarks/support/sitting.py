"""New students who sit one quiz, by script and in browsers. No item is shown or answered twice."""

from random import Random

from benchmarks.support.site import Client, some_answer

STUDENTS_A_ROUND = 40


class Sitting:
    def __init__(self, room, server, items, **rules):
        self.room, self.server, self.random = room, server, Random()
        self.quiz = room.quiz(items, **rules)
        self.script = Client(server.port).with_token(room.school)

    def steps(self):
        """Each kind of request, with a batch of them that must be sent before the next is made."""
        yield "REST submit, of one part", self._by_script(lambda typed: [[p] for p in typed])
        yield "REST submit, of all parts", self._by_script(lambda typed: [typed])
        browsers = {
            student: Client(self.server.port).sign_in("/sign-in", code=self.room.code(student))
            for student in self._students()
        }
        quiz_path = f"/my/quizzes/{self.quiz.id}"
        yield "list of quizzes", [(b.request, "/my") for b in browsers.values()]
        yield "start", [(b.post_form, quiz_path) for b in browsers.values()]
        forms = [
            (browser, path, {f"answer.{part}": text for part, text in typed.items()})
            for student, browser in browsers.items()
            for path, typed in self._answers(student)
        ]
        yield "item page", [(b.request, path) for b, path, _ in forms]
        yield "autosave", [(b.post_form, f"{path}/draft", form) for b, path, form in forms]
        yield "browser submit", [(b.post_form, path, form) for b, path, form in forms]

    def _by_script(self, grouped):
        """`grouped` splits an item's (part, answer) pairs into submissions."""
        return [
            (self.script.post_json, f"/api/v1{path}/submissions", {"answers": dict(group)})
            for student in self._students()
            for path, typed in self._answers(student)
            for group in grouped(typed.items())
        ]

    def _students(self):
        return [self.room.student() for _ in range(STUDENTS_A_ROUND)]

    def _answers(self, student):
        """Each item's address in the student's attempt, with answers to all of its parts."""
        attempt = self.room.start(self.quiz, student)
        return [
            (
                f"/attempts/{attempt.id}/items/{position}",
                {part.id: some_answer(self.random, part) for part in item.parts},
            )
            for position, item in enumerate(self.room.items(attempt), start=1)
        ]

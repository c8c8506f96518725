"""New students who sit one quiz, by script and in browsers, with the server's CPU for each step."""

from random import Random

from benchmarks.support.site import Client, cpu_per_request, some_answer

STUDENTS_A_ROUND = 40


class Sitting:
    """No item is shown or answered twice."""

    def __init__(self, room, server, items):
        self.room, self.server, self.random = room, server, Random()
        self.quiz = room.quiz(items)
        self.script = Client(server.port).with_token(room.school)

    def round(self):
        """CPU seconds per request, by kind of request."""
        return {"REST submit": self._cpu(self.rest_submits()), **self._in_browsers()}

    def rest_submits(self):
        answers = [each for student in self._students() for each in self._answers(student)]
        return [
            (self.script.post_json, f"/api/v1{path}/submissions", {"answers": typed})
            for path, typed in answers
        ]

    def _in_browsers(self):
        browsers = {
            student: Client(self.server.port).sign_in("/sign-in", code=self.room.code(student))
            for student in self._students()
        }
        quiz_path = f"/my/quizzes/{self.quiz.id}"
        costs = {
            "list of quizzes": self._cpu([(b.request, "/my") for b in browsers.values()]),
            "start, with ten draws": self._cpu(
                [(b.post_form, quiz_path) for b in browsers.values()]
            ),
        }
        forms = [
            (browser, path, {f"answer.{part}": text for part, text in typed.items()})
            for student, browser in browsers.items()
            for path, typed in self._answers(student)
        ]
        return costs | {
            "item page": self._cpu([(b.request, path) for b, path, _ in forms]),
            "autosave": self._cpu([(b.post_form, f"{path}/draft", f) for b, path, f in forms]),
            "browser submit, with its reply": self._cpu([(b.post_form, *r) for b, *r in forms]),
        }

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

    def _cpu(self, requests):
        return cpu_per_request(self.server, requests)

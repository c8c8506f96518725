from grader.classroom import finishing, overview, scores, students


def test_states_and_counts_follow_the_clock_and_leave_out_the_withdrawn(room, clock):
    quiz = room.quiz(
        opens_at=clock.later(hours=1), due_at=clock.later(hours=3), closes_at=clock.later(hours=5)
    )
    done, working, gone, _ = (room.student() for _ in range(4))

    def seen():
        whole = overview.of_course(room.school, room.teacher, room.course_id)
        [summary] = whole.quizzes
        return summary.state, whole.students, summary.started, summary.finished

    assert seen() == ("scheduled", 4, 0, 0)
    clock.advance(hours=2)
    finishing.finish(room.school, done, room.start(quiz, done).id)
    room.start(quiz, working)
    room.start(quiz, gone)
    students.set_withdrawn(room.school, room.teacher, gone.student_id, True)
    assert seen() == ("open", 3, 2, 1)
    clock.advance(hours=2)
    assert seen() == ("overdue", 3, 2, 1)
    clock.advance(hours=2)
    assert seen() == ("closed", 3, 2, 2)
    [course] = overview.of_courses(room.school, room.teacher)
    assert (course.students, course.quizzes) == (3, 1)


def test_mastery_homework_is_finished_at_full_marks(room, clock):
    quiz = room.quiz([{"family": "momentum-step"}], mastery_streak=2)
    with room.school.database.write() as connection:
        for score in (0.5, 1):
            student_id = room.student().student_id
            scores.begin(connection, quiz, student_id, clock.now)
            scores.set_score(connection, quiz.id, student_id, score, 1, clock.now)
    [summary] = overview.of_course(room.school, room.teacher, room.course_id).quizzes
    assert (summary.started, summary.finished) == (2, 1)

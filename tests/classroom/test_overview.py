from grader.classroom import finishing, overview, students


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

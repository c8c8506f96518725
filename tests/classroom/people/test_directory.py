from grader.classroom import students
from grader.classroom.people import directory
from grader.classroom.people.directory import Search


def test_search_ignores_case_accents_and_word_order_and_sorts_by_name(room):
    room.student("1", "Zoë Lefèvre", section="A", email="z_l@example.edu")
    room.student("2", "Émile Zola", section="B")
    room.student("3", "Иван Петров", section="B")
    gone = room.student("4", "Ann Lee")
    students.set_withdrawn(room.school, room.teacher, gone.student_id, True)

    def found(**wanted):
        listing = directory.search(room.school, room.teacher, room.course_id, Search(**wanted))
        return [student.external_id for student in listing.found]

    assert found() == ["2", "1", "3"]
    assert found(text="LEFEVRE zoe") == found(text="_") == ["1"]
    assert found(text="иван") == ["3"]
    assert found(text="zo", section="B") == ["2"]
    assert found(withdrawn=True) == ["4"]

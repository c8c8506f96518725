"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "courses",
        sa.Column("id", Id, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("timezone", sa.Text(), nullable=False),
        sa.Column("join_code", sa.Text(), nullable=True),
        sa.Column("missing_is_zero", sa.Boolean(), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("claimable", sa.Boolean(), nullable=False),
        sa.Column("scores_as_of", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_courses"),
        sa.UniqueConstraint("join_code", name="uq_courses_join_code"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "links",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("detail", sa.JSON(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_links"),
    )
    op.create_index("ix_links_expires_at", "links", ["expires_at"], unique=False)
    op.create_table(
        "lms_keys",
        sa.Column("generation", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("private", sa.JSON(), nullable=False),
        sa.Column("public", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("generation", name="pk_lms_keys"),
    )
    op.create_table(
        "lms_platforms",
        sa.Column("id", Id, nullable=False),
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("client_id", sa.Text(), nullable=False),
        sa.Column("deployment_ids", sa.JSON(), nullable=False),
        sa.Column("auth_url", sa.Text(), nullable=False),
        sa.Column("token_url", sa.Text(), nullable=False),
        sa.Column("jwks_url", sa.Text(), nullable=False),
        sa.Column("audience", sa.Text(), nullable=True),
        sa.Column("hosts", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_lms_platforms"),
        sa.UniqueConstraint("issuer", "client_id", name="uq_lms_platforms_issuer_client_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "server_secrets",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_server_secrets"),
    )
    op.create_table(
        "teachers",
        sa.Column("id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("email", sa.Text(), nullable=True),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("is_admin", sa.Boolean(), nullable=False),
        sa.Column("nonce", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_teachers"),
        sa.UniqueConstraint("email", name="uq_teachers_email"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "throttles",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("uses", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_throttles"),
    )
    op.create_index("ix_throttles_expires_at", "throttles", ["expires_at"], unique=False)
    op.create_table(
        "lms_contexts",
        sa.Column("id", Id, nullable=False),
        sa.Column("platform_id", Id, nullable=False),
        sa.Column("deployment_id", sa.Text(), nullable=False),
        sa.Column("lms_id", sa.Text(), nullable=False),
        sa.Column("course_id", Id, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("members_url", sa.Text(), nullable=True),
        sa.Column("sync_due_at", sa.DateTime(), nullable=True),
        sa.Column("sync_withdraws", sa.Boolean(), nullable=False),
        sa.Column("synced_at", sa.DateTime(), nullable=True),
        sa.Column("sync_fault", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name="fk_lms_contexts_course_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["platform_id"],
            ["lms_platforms.id"],
            name="fk_lms_contexts_platform_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_lms_contexts"),
        sa.UniqueConstraint("course_id", name="uq_lms_contexts_course_id"),
        sa.UniqueConstraint(
            "platform_id",
            "deployment_id",
            "lms_id",
            name="uq_lms_contexts_platform_id_deployment_id_lms_id",
        ),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_lms_contexts_sync_due_at", "lms_contexts", ["sync_due_at"], unique=False)
    op.create_table(
        "lms_instructors",
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("teacher_id", Id, nullable=False),
        sa.ForeignKeyConstraint(
            ["teacher_id"],
            ["teachers.id"],
            name="fk_lms_instructors_teacher_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("issuer", "subject", name="pk_lms_instructors"),
    )
    op.create_index(
        "ix_lms_instructors_teacher_id", "lms_instructors", ["teacher_id"], unique=False
    )
    op.create_table(
        "lms_leases",
        sa.Column("platform_id", Id, nullable=False),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("free_at", sa.DateTime(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["platform_id"],
            ["lms_platforms.id"],
            name="fk_lms_leases_platform_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("platform_id", name="pk_lms_leases"),
    )
    op.create_table(
        "quizzes",
        sa.Column("id", Id, nullable=False),
        sa.Column("course_id", Id, nullable=False),
        sa.Column("plan", sa.Text(), nullable=False),
        sa.Column("release", sa.Text(), nullable=False),
        sa.Column("extra_time_s", sa.Integer(), nullable=False),
        sa.Column("last_end_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name="fk_quizzes_course_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_quizzes"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_quizzes_course_id", "quizzes", ["course_id"], unique=False)
    op.create_table(
        "staff",
        sa.Column("course_id", Id, nullable=False),
        sa.Column("teacher_id", Id, nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name="fk_staff_course_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["teacher_id"], ["teachers.id"], name="fk_staff_teacher_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("course_id", "teacher_id", name="pk_staff"),
    )
    op.create_index("ix_staff_teacher_id", "staff", ["teacher_id"], unique=False)
    op.create_table(
        "students",
        sa.Column("id", Id, nullable=False),
        sa.Column("course_id", Id, nullable=False),
        sa.Column("external_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("email", sa.Text(), nullable=True),
        sa.Column("section", sa.Text(), nullable=True),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.Column("self_joined", sa.Boolean(), nullable=False),
        sa.Column("roster_fields", sa.JSON(), nullable=False),
        sa.Column("nonce", sa.Text(), nullable=False),
        sa.Column("code_digest", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name="fk_students_course_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_students"),
        sa.UniqueConstraint("code_digest", name="uq_students_code_digest"),
        sa.UniqueConstraint("course_id", "external_id", name="uq_students_course_id_external_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tokens",
        sa.Column("id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("teacher_id", Id, nullable=True),
        sa.Column("course_id", Id, nullable=True),
        sa.Column("read_only", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name="fk_tokens_course_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["teacher_id"], ["teachers.id"], name="fk_tokens_teacher_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_tokens"),
        sa.UniqueConstraint("digest", name="uq_tokens_digest"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "attempts",
        sa.Column("id", Id, nullable=False),
        sa.Column("quiz_id", Id, nullable=False),
        sa.Column("student_id", Id, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=True),
        sa.Column("expires_at", sa.DateTime(), nullable=True),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.Column("timed_out", sa.Boolean(), nullable=False),
        sa.Column("revealed", sa.Boolean(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("max_score", sa.Double(), nullable=False),
        sa.Column("scheme", sa.Text(), nullable=False),
        sa.Column("progress", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_attempts_quiz_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["student_id"], ["students.id"], name="fk_attempts_student_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_attempts"),
        sa.UniqueConstraint(
            "quiz_id", "student_id", "number", name="uq_attempts_quiz_id_student_id_number"
        ),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_attempts_expires_at",
        "attempts",
        ["expires_at"],
        unique=False,
        sqlite_where=sa.text("finished_at IS NULL"),
        postgresql_where=sa.text("finished_at IS NULL"),
    )
    op.create_index("ix_attempts_student_id", "attempts", ["student_id"], unique=False)
    op.create_table(
        "closures",
        sa.Column("quiz_id", Id, nullable=False),
        sa.Column("starts_at", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_closures_quiz_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("quiz_id", name="pk_closures"),
    )
    op.create_index("ix_closures_ends_at", "closures", ["ends_at"], unique=False)
    op.create_table(
        "extensions",
        sa.Column("quiz_id", Id, nullable=False),
        sa.Column("student_id", Id, nullable=False),
        sa.Column("extra_time_s", sa.Integer(), nullable=False),
        sa.Column("extra_attempts", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("closes_at", sa.DateTime(), nullable=True),
        sa.Column("excused", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_extensions_quiz_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["student_id"], ["students.id"], name="fk_extensions_student_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("quiz_id", "student_id", name="pk_extensions"),
    )
    op.create_index("ix_extensions_student_id", "extensions", ["student_id"], unique=False)
    op.create_table(
        "follow_ups",
        sa.Column("id", Id, nullable=False),
        sa.Column("quiz_id", Id, nullable=False),
        sa.Column("family", sa.Text(), nullable=False),
        sa.Column("mistake", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_follow_ups_quiz_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_follow_ups"),
        sa.UniqueConstraint(
            "quiz_id", "family", "mistake", name="uq_follow_ups_quiz_id_family_mistake"
        ),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lms_line_items",
        sa.Column("id", Id, nullable=False),
        sa.Column("context_id", Id, nullable=False),
        sa.Column("quiz_id", Id, nullable=False),
        sa.Column("link_id", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=True),
        sa.Column("container_url", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["context_id"],
            ["lms_contexts.id"],
            name="fk_lms_line_items_context_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_lms_line_items_quiz_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_lms_line_items"),
        sa.UniqueConstraint("context_id", "url", name="uq_lms_line_items_context_id_url"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_lms_line_items_quiz_id", "lms_line_items", ["quiz_id"], unique=False)
    op.create_table(
        "lms_members",
        sa.Column("id", Id, nullable=False),
        sa.Column("course_id", Id, nullable=False),
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("email", sa.Text(), nullable=True),
        sa.Column("number", sa.Text(), nullable=True),
        sa.Column("student_id", Id, nullable=True),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.Column("departed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name="fk_lms_members_course_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["student_id"], ["students.id"], name="fk_lms_members_student_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_lms_members"),
        sa.UniqueConstraint(
            "course_id", "issuer", "subject", name="uq_lms_members_course_id_issuer_subject"
        ),
        sa.UniqueConstraint("student_id", "issuer", name="uq_lms_members_student_id_issuer"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lms_quiz_copies",
        sa.Column("named_id", Id, autoincrement=False, nullable=False),
        sa.Column("course_id", Id, nullable=False),
        sa.Column("quiz_id", Id, nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name="fk_lms_quiz_copies_course_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_lms_quiz_copies_quiz_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("named_id", "course_id", name="pk_lms_quiz_copies"),
    )
    op.create_index("ix_lms_quiz_copies_course_id", "lms_quiz_copies", ["course_id"], unique=False)
    op.create_index("ix_lms_quiz_copies_quiz_id", "lms_quiz_copies", ["quiz_id"], unique=False)
    op.create_table(
        "mastery_streaks",
        sa.Column("quiz_id", Id, nullable=False),
        sa.Column("student_id", Id, nullable=False),
        sa.Column("progress", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_mastery_streaks_quiz_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["student_id"],
            ["students.id"],
            name="fk_mastery_streaks_student_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("quiz_id", "student_id", name="pk_mastery_streaks"),
    )
    op.create_index(
        "ix_mastery_streaks_student_id", "mastery_streaks", ["student_id"], unique=False
    )
    op.create_table(
        "practice_items",
        sa.Column("id", Id, nullable=False),
        sa.Column("student_id", Id, nullable=False),
        sa.Column("quiz_id", Id, nullable=True),
        sa.Column("focus", sa.Text(), nullable=False),
        sa.Column("aim", sa.Text(), nullable=True),
        sa.Column("drawn_at", sa.DateTime(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("is_over", sa.Boolean(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("progress", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_practice_items_quiz_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["student_id"], ["students.id"], name="fk_practice_items_student_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_practice_items"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_practice_items_quiz_id_student_id_id",
        "practice_items",
        ["quiz_id", "student_id", "id"],
        unique=False,
    )
    op.create_index(
        "ix_practice_items_student_id_focus_id",
        "practice_items",
        ["student_id", "focus", "id"],
        unique=False,
    )
    op.create_table(
        "practice_skills",
        sa.Column("student_id", Id, nullable=False),
        sa.Column("family", sa.Text(), nullable=False),
        sa.Column("progress", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["student_id"],
            ["students.id"],
            name="fk_practice_skills_student_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("student_id", "family", name="pk_practice_skills"),
    )
    op.create_table(
        "replies",
        sa.Column("token_id", Id, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("asked", sa.Text(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["token_id"], ["tokens.id"], name="fk_replies_token_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("token_id", "key", name="pk_replies"),
    )
    op.create_index("ix_replies_expires_at", "replies", ["expires_at"], unique=False)
    op.create_table(
        "scores",
        sa.Column("quiz_id", Id, nullable=False),
        sa.Column("student_id", Id, nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("max_score", sa.Double(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.Column("unreported", sa.Boolean(), nullable=False),
        sa.Column("unsent", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_scores_quiz_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["student_id"], ["students.id"], name="fk_scores_student_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("quiz_id", "student_id", name="pk_scores"),
    )
    op.create_index(
        "ix_scores_quiz_id",
        "scores",
        ["quiz_id"],
        unique=False,
        sqlite_where=sa.text("unsent = 1"),
        postgresql_where=sa.text("unsent"),
    )
    op.create_index("ix_scores_student_id", "scores", ["student_id"], unique=False)
    op.create_table(
        "attempt_items",
        sa.Column("attempt_id", Id, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_attempt_items_attempt_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("attempt_id", "position", name="pk_attempt_items"),
    )
    op.create_table(
        "dismissals",
        sa.Column("attempt_id", Id, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("sequence", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_dismissals_attempt_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("attempt_id", "position", "part", "sequence", name="pk_dismissals"),
    )
    op.create_table(
        "drafts",
        sa.Column("attempt_id", Id, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("late", sa.Boolean(), nullable=False),
        sa.Column("typed", sa.Text(), nullable=False),
        sa.Column("sequence", sa.BigInteger(), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_drafts_attempt_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("attempt_id", "position", "part", "late", name="pk_drafts"),
    )
    op.create_table(
        "events",
        sa.Column("id", Id, nullable=False),
        sa.Column("course_id", Id, nullable=False),
        sa.Column("quiz_id", Id, nullable=True),
        sa.Column("student_id", Id, nullable=True),
        sa.Column("attempt_id", Id, nullable=True),
        sa.Column("position", sa.Integer(), nullable=True),
        sa.Column("routine", sa.Boolean(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_events_attempt_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name="fk_events_course_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["quiz_id"], ["quizzes.id"], name="fk_events_quiz_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["student_id"], ["students.id"], name="fk_events_student_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_events_attempt_id", "events", ["attempt_id"], unique=False)
    op.create_index("ix_events_course_id", "events", ["course_id"], unique=False)
    op.create_index("ix_events_quiz_id", "events", ["quiz_id"], unique=False)
    op.create_index("ix_events_student_id", "events", ["student_id"], unique=False)
    op.create_table(
        "flags",
        sa.Column("attempt_id", Id, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("raised_at", sa.DateTime(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=True),
        sa.Column("resolved_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_flags_attempt_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("attempt_id", "position", name="pk_flags"),
    )
    op.create_table(
        "follow_up_students",
        sa.Column("follow_up_id", Id, nullable=False),
        sa.Column("student_id", Id, nullable=False),
        sa.Column("set_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["follow_up_id"],
            ["follow_ups.id"],
            name="fk_follow_up_students_follow_up_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["student_id"],
            ["students.id"],
            name="fk_follow_up_students_student_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("follow_up_id", "student_id", name="pk_follow_up_students"),
    )
    op.create_index(
        "ix_follow_up_students_student_id", "follow_up_students", ["student_id"], unique=False
    )
    op.create_table(
        "lms_deliveries",
        sa.Column("line_item_id", Id, nullable=False),
        sa.Column("student_id", Id, nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=True),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("max_score", sa.Double(), nullable=True),
        sa.Column("completed", sa.Boolean(), nullable=True),
        sa.Column("accepted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["line_item_id"],
            ["lms_line_items.id"],
            name="fk_lms_deliveries_line_item_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["student_id"], ["students.id"], name="fk_lms_deliveries_student_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("line_item_id", "student_id", name="pk_lms_deliveries"),
    )
    op.create_index(
        "ix_lms_deliveries_state_due_at", "lms_deliveries", ["state", "due_at"], unique=False
    )
    op.create_index("ix_lms_deliveries_student_id", "lms_deliveries", ["student_id"], unique=False)
    op.create_table(
        "overrides",
        sa.Column("id", Id, nullable=False),
        sa.Column("attempt_id", Id, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("credit", sa.Double(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_overrides_attempt_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_overrides"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_overrides_attempt_id", "overrides", ["attempt_id"], unique=False)
    op.create_table(
        "practice_submissions",
        sa.Column("id", Id, nullable=False),
        sa.Column("item_id", Id, nullable=False),
        sa.Column("submitted_at", sa.DateTime(), nullable=False),
        sa.Column("hints", sa.Integer(), nullable=False),
        sa.Column("answers", sa.Text(), nullable=False),
        sa.Column("results", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["item_id"],
            ["practice_items.id"],
            name="fk_practice_submissions_item_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_practice_submissions"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_practice_submissions_item_id", "practice_submissions", ["item_id"], unique=False
    )
    op.create_table(
        "submissions",
        sa.Column("id", Id, nullable=False),
        sa.Column("attempt_id", Id, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("submitted_at", sa.DateTime(), nullable=False),
        sa.Column("sequence", sa.BigInteger(), nullable=False),
        sa.Column("hints", sa.Integer(), nullable=False),
        sa.Column("answers", sa.Text(), nullable=False),
        sa.Column("results", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_submissions_attempt_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_submissions"),
    )
    op.create_index("ix_submissions_attempt_id", "submissions", ["attempt_id"], unique=False)

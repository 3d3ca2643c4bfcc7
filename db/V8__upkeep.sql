-- The tables and uploads that a job reads or writes. They cannot be deleted while it is open.
alter table job add column uses text[] not null default '{}';
create index job_age on job (finished_at);

-- A revision's spec is now compressed, with the spec before it as the dictionary. Older rows keep their text.
alter table dataset_revision
    alter column spec drop not null,
    add column packed bytea,
    -- The nearest revision, this one or an earlier one, that can be read without any other.
    add column base   bigint;

-- Rises whenever a group's mark as kept changes, which makes no revision.
alter table dataset add column marks bigint not null default 0;

alter table spec_file add column used_at timestamptz not null default now();

-- A person's mark on a step. No trainer resumes from it.
create table bookmark (
    id         uuid primary key,
    position   bigint generated always as identity unique,
    run_id     uuid        not null references run on delete cascade,
    step       bigint      not null,
    name       text,
    author     text,
    created_at timestamptz not null
);
create index bookmark_run on bookmark (run_id, position);

create index run_resumed on run (from_checkpoint) where from_checkpoint is not null;

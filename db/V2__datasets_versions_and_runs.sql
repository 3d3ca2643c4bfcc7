-- Part of every tag's name, so two installations on one warehouse never touch each other's tags.
create table installation (
    id uuid primary key
);
insert into installation values (gen_random_uuid());

-- Specs and manifests are JSON kept as text: jsonb would reorder keys and respell numbers.
create table dataset (
    id          uuid primary key,
    name        text collate "C" not null unique,
    kind        text        not null,
    spec        text        not null,
    description text,
    revision    bigint      not null,
    -- Numbers are never used again, even after a version is deleted.
    last_number integer     not null,
    created_at  timestamptz not null,
    updated_at  timestamptz not null
);

-- A pinned version has a number, a derived one a parent, and a preview no dataset.
create table version (
    id          uuid primary key,
    dataset_id  uuid references dataset,
    number      integer,
    -- No reference: a derived version holds tags of its own and outlives its parent.
    parent_id   uuid,
    -- The spec as it was written; the manifest has the normal form.
    definition  text        not null,
    manifest    text        not null,
    fingerprint text        not null,
    message     text,
    created_at  timestamptz not null,
    used_at     timestamptz not null,
    unique (dataset_id, number)
);
create index version_parent on version (parent_id, fingerprint);
create index version_expiry on version (used_at) where number is null;

-- Written before its Paimon tag is made. The tag is removed only when no version holds it and the
-- attempt that made it can no longer commit.
create table pin_tag (
    name       text primary key,
    table_name text    not null,
    branch     text    not null,
    job_id     uuid    not null,
    attempt    integer not null,
    version_id uuid references version on delete set null
);
create index pin_tag_version on pin_tag (version_id);

create table run (
    id              uuid primary key,
    position        bigint generated always as identity unique,
    version_id      uuid        not null references version,
    name            text,
    labels          text        not null,
    samples         bigint      not null,
    algorithm       integer     not null,
    shuffle         text        not null,
    seed            bigint      not null,
    block_size      integer,
    window_blocks   integer,
    batch_size      integer     not null,
    epochs          bigint,
    drop_last       boolean     not null,
    start_epoch     bigint      not null,
    start_offset    bigint      not null,
    from_checkpoint uuid,
    -- What the runs that this one resumes had read. It is a copy, since they may be deleted.
    history         text        not null,
    created_at      timestamptz not null
);
create index run_version on run (version_id, position);

create table checkpoint (
    id           uuid primary key,
    position     bigint generated always as identity unique,
    run_id       uuid        not null references run on delete cascade,
    step         bigint      not null,
    epoch        bigint      not null,
    epoch_offset bigint      not null,
    name         text,
    state        bytea,
    state_bytes  integer     not null,
    created_at   timestamptz not null
);
create index checkpoint_run on checkpoint (run_id, position);

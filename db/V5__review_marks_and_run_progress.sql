-- Groups that a curator has seen and kept. They change no sample, so they are no part of a definition.
create table kept_group (
    dataset_id uuid not null references dataset on delete cascade,
    -- JSON, in one spelling.
    group_key  text not null,
    primary key (dataset_id, group_key)
);

-- The step that a run's trainer asked for last. It is only shown; no read depends on it.
create table run_progress (
    run_id  uuid primary key references run on delete cascade,
    step    bigint      not null,
    read_at timestamptz not null
);

alter table quality_report add column checked_at timestamptz not null default now();

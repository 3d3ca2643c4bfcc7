-- Secrets are random, and only their SHA-256 is kept.
create table api_token (
    id         uuid primary key,
    position   bigint generated always as identity unique,
    hash       text        not null unique,
    name       text        not null,
    role       text        not null,
    created_by text,
    created_at timestamptz not null default now(),
    expires_at timestamptz,
    used_at    timestamptz,
    revoked_at timestamptz
);

create table browser_session (
    hash       text primary key,
    name       text        not null,
    role       text        not null,
    -- The token that was typed in, with which the session ends.
    token_hash text,
    expires_at timestamptz not null
);

alter table version add column author text;
alter table run add column author text;

alter table job
    add column author text,
    -- Jobs of one lane run one after another, whichever servers take them.
    add column lane   text;
create index job_lane on job (lane, position) where state in ('queued', 'running');
create unique index job_lane_running on job (lane) where state = 'running';

-- An export exists while it has a row, since an object store can neither show nor delete a folder at once.
create table export (
    id         uuid primary key,
    folder     text        not null,
    created_at timestamptz not null default now()
);
insert into export select id, id::text, finished_at from job where type = 'export' and state = 'succeeded';

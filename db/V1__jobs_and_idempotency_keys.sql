create table job (
    id               uuid primary key,
    position         bigint generated always as identity unique,
    type             text        not null,
    title            text        not null,
    input            json        not null,
    state            text        not null default 'queued'
        check (state in ('queued', 'running', 'succeeded', 'failed', 'cancelled')),
    -- Rises with each claim. Every write of a worker names its attempt, which shuts out earlier ones.
    attempt          integer     not null default 0,
    -- How many attempts ended because their server died.
    crashes          integer     not null default 0,
    server           uuid,
    lease_until      timestamptz,
    cancel_requested boolean     not null default false,
    progress         json        not null,
    warnings         json        not null default '[]',
    result           json,
    error            json,
    created_at       timestamptz not null default now(),
    started_at       timestamptz,
    finished_at      timestamptz
);

create index job_open on job (type, position) where state in ('queued', 'running');

-- A row commits together with whatever its request created.
create table idempotency_key (
    path         text        not null,
    key          text        not null,
    request_hash bytea       not null,
    status       integer,
    headers      json,
    body         bytea,
    created_at   timestamptz not null default now(),
    primary key (path, key)
);

create index idempotency_key_age on idempotency_key (created_at);

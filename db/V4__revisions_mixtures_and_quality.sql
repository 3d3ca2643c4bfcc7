create table dataset_revision (
    dataset_id  uuid        not null references dataset on delete cascade,
    revision    bigint      not null,
    kind        text        not null,
    spec        text        not null,
    description text,
    author      text,
    created_at  timestamptz not null,
    primary key (dataset_id, revision)
);
insert into dataset_revision select id, revision, kind, spec, description, null, updated_at from dataset;

-- The versions that a mixture is made of.
create table version_part (
    version_id uuid not null references version on delete cascade,
    part_id    uuid not null references version,
    primary key (version_id, part_id)
);
create index version_part_part on version_part (part_id);

-- JSON: how a mixture's parts are drawn. With it, samples is the length of an epoch.
alter table run add column weights text;

-- The last quality report of a version, as JSON.
create table quality_report (
    version_id uuid primary key references version on delete cascade,
    report     text not null
);

-- Files that are part of a spec, such as a tokenizer.
create table spec_file (
    reference text primary key,
    content   bytea not null
);

alter table run
    alter column batch_size drop not null,
    -- The rules of a run whose batches depend on lengths, and what was counted when it was made.
    add column packing      text,
    add column packed_steps bigint,
    add column dropped      bigint;

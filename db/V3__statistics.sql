-- Equal fingerprints mean equal rows, so versions share a result. It is JSON.
create table statistics (
    fingerprint text primary key,
    result      text not null
);

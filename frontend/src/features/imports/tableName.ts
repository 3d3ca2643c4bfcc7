/** A table's name for a source: `/data/Pick-v2.parquet` gives `default.pick_v2`. */
export function suggestTableName(source: string) {
  return plainName(source) && `default.${plainName(source)}`;
}

/** The last name in a path, as a database's or a table's. */
export function plainName(source: string) {
  const last =
    source
      .replace(/^upload:\/\/[^/]*$/, 'upload')
      .replace(/@[^/]*$/, '')
      .split('/')
      .findLast(Boolean) ?? '';
  const name = last
    .replace(/\.(parquet|csv|tsv|txt|jsonl?|ndjson|arrows?|feather|hdf5|h5|zarr|mcap|bag|db3)(\.(gz|zstd?|zip))?$/i, '')
    .toLowerCase()
    // Latin letters lose their accents, so that the name is easy to type. Other scripts keep their letters.
    .replace(/\p{Script=Latin}\p{M}*/gu, (letter) => letter.normalize('NFKD').replace(/\p{M}/gu, '').replace('ß', 'ss'))
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '');
  return `${/^\d/.test(name) ? 't_' : ''}${name}`;
}

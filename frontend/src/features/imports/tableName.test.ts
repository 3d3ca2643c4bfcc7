import { expect, test } from 'vitest';
import { suggestTableName } from './tableName';

test.each([
  ['/data/Pick-v2.parquet', 'default.pick_v2'],
  ['/data/März Größen.csv', 'default.marz_grossen'],
  ['/data/Ma\u0308rz.csv.gz', 'default.marz'],
  ['s3://lake/2024/販売.csv', 'default.販売'],
  ['hf://lab/2024@main', 'default.t_2024'],
  ['/data/cups.zarr.zip', 'default.cups'],
  ['', ''],
])('%s suggests %s', (source, table) => {
  expect(suggestTableName(source)).toBe(table);
});

/** The label on screen of each field that the API has another name for. */
const LABELS: Record<string, string | undefined> = {
  align: 'Alignment',
  'align.clock': 'A row for',
  'align.columns': 'Column',
  'align.episodes': 'Episodes',
  'align.fps': 'Rows per second',
  'align.max_gap_s': 'Longest gap',
  'align.on_gap': 'Stale rows',
  'align.task': 'Task',
  anchor_where: 'Anchor filter',
  'anchors.schedule': 'Schedule',
  batch_multiple: 'Batch multiple',
  batch_size: 'Batch size',
  'chunk.columns': 'Cut into pieces',
  'chunk.max_length': 'Longest',
  concat: 'Parts',
  'curation.columns': 'Added columns',
  'curation.exclude': 'Exclusion',
  'curation.relabel': 'Relabel',
  'curation.skip': 'Skip',
  'curation.trim': 'Trim',
  delta_timestamps: 'Offsets',
  'entity.table': 'Entity',
  epoch_size: 'Epoch size',
  expires_in_days: 'Expires',
  filters: 'Filter',
  frame_offsets: 'Offsets',
  freq: 'Period',
  gaps: 'Missing rows',
  group_key: 'Group by',
  images: 'Pixels',
  keep_days: 'Days to keep',
  labels: 'Label',
  latency_s: 'Latency',
  length_columns: 'Length of a sample',
  'limits.rows': 'First rows',
  max_gap_s: 'Longest gap',
  max_tokens: 'Token budget',
  neighborhoods: 'Neighbourhood',
  on_gap: 'Stale rows',
  'options.date_order': 'Date order',
  'options.decimal': 'Decimal mark',
  'options.definitions': 'Message definitions',
  'options.encoding': 'Encoding',
  'options.exclude': 'Features or topics to leave out',
  'options.exclude_episodes': 'Episodes to leave out',
  'options.explode': 'A row for each',
  'options.fps': 'Frame rate',
  'options.freq': 'Period',
  'options.header_row': 'Header line',
  'options.null_values': 'Null values',
  'options.on_error': 'Skip what cannot be read',
  'options.rename': 'New names',
  'options.separator': 'Separator',
  'options.task': 'Task',
  'options.types': 'Column types',
  'options.video': 'Store pictures',
  'options.videos': 'Leave the videos where they are',
  'options.where': 'Only rows where',
  order_key: 'Order by',
  part_lengths: "Give each part's length",
  parts: 'Part',
  primary_key: 'Key',
  'query.table': 'Table',
  'query.where': 'Row filter',
  rows_per_file: 'Rows per file',
  'skip_anchors.head': 'Skip first anchors',
  'skip_anchors.tail': 'Skip last anchors',
  'splits.fractions': 'Splits',
  'splits.ranges': 'Splits by time',
  statistics_from: 'Statistics from',
  time_unit: 'Time unit',
  timezone: 'Time zone',
  'tokenize.columns': 'Tokenize',
  'tokenize.tokenizer': 'Tokenizer',
  transforms: 'Step',
  window_size: 'Window size',
};

/** Advice that reads wrongly if only its field is renamed. */
const PHRASES: [RegExp, string][] = [
  [/set options\.on_error to "skip"/g, 'tick options.on_error'],
  [/set options\.explode to true/g, 'choose a row for each step'],
  [/set mode to append or overwrite/g, 'choose Append or Overwrite'],
  [/\bdmy\b/g, 'day first'],
  [/\bmdy\b/g, 'month first'],
  [/\bymd\b/g, 'year first'],
];

function known(name: string) {
  return Object.hasOwn(LABELS, name) ? LABELS[name] : undefined;
}

function keysOf(pointer: string) {
  return pointer
    .replace(/^\/spec(?=\/|$)/, '')
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** What a form calls the field at a JSON pointer, such as "Offsets, action" or "Filter 2, min". */
export function labelAt(pointer: string) {
  const keys = keysOf(pointer);
  const [first = 'definition'] = keys;
  const pair = known(keys.slice(0, 2).join('.'));
  const head = pair ?? known(first) ?? first.charAt(0).toUpperCase() + first.slice(1).replaceAll('_', ' ');
  const rest = keys.slice(pair ? 2 : 1);
  return head + rest.map((key) => (/^\d+$/.test(key) ? ` ${Number(key) + 1}` : `, ${key}`)).join('');
}

/** A message of the server with the API's field names replaced by their labels. Quoted values stay as they are. */
export function inPlainWords(detail: string, pointer = '') {
  // Such a message lists the names that JSON may have, for somebody who is writing JSON.
  if (/ is not (a known field|supported)\. Use /.test(detail)) {
    return detail;
  }
  const path = keysOf(pointer)
    .map((key, depth) => (/^\d+$/.test(key) ? `[${key}]` : depth > 0 ? `.${key}` : key))
    .join('');
  const isNamed = path !== '' && detail.startsWith(`${path} `);
  const words = (isNamed ? detail.slice(path.length) : detail)
    .split(/((?<!\w)'[^']*'(?!\w))/)
    .map((part, index) => (index % 2 === 1 ? part : relabelled(part)));
  return (isNamed ? `“${labelAt(pointer)}”` : '') + words.join('');
}

function relabelled(text: string) {
  return PHRASES.reduce((result, [phrase, plain]) => result.replace(phrase, plain), text).replace(
    /(?<![\w./-])(freq\b|[a-z]+(?:[._][a-z]+)+)/g,
    (name) => (known(name) ? `“${known(name) ?? ''}”` : name),
  );
}

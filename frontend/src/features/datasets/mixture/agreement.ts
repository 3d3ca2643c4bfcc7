import type { Schemas } from '@/api/client';
import { asObject, sameJson, valueAt, withValue, type JsonObject } from '@/lib/json';
import { namesIn, stepsOf } from '../windows/spec';

type Field = Schemas['OutputField'];

/** A part's entry in the mixture's spec, with its version. */
export interface Part {
  entry: JsonObject;
  version: Pick<Schemas['Version'], 'spec' | 'columns'>;
}

/** One way to bring the parts closer. `derive` has, for each part, the fields to replace in its version's spec. */
export interface Offer {
  label: string;
  derive?: (JsonObject | undefined)[];
  change?: (mixture: JsonObject) => JsonObject;
}

const LISTED = new Intl.ListFormat('en');

/** A part's columns by their names in the mixture. Keys are always served, and masks follow their columns. */
function columnsOf({ entry, version }: Part) {
  return new Map(
    version.columns
      .filter(({ role }) => !['key', 'mask', 'index'].includes(role))
      .map((field) => [namesIn(valueAt(entry, ['rename', field.name]))[0] ?? field.name, field]),
  );
}

/** Each column of the mixture, with what each part has for it. */
function tableOf(parts: Part[]) {
  const columns = parts.map(columnsOf);
  return [...new Set(columns.flatMap((each) => [...each.keys()]))].map((name) => {
    const fields = columns.map((each) => each.get(name));
    const present = fields.filter((field) => field !== undefined);
    const differs = (of: (field: Field) => unknown) =>
      new Set(present.map((field) => JSON.stringify(of(field)))).size > 1;
    const is = (role: string) => present.every((field) => field.role === role);
    return { name, fields, present, differs, is, isEverywhere: present.length === parts.length };
  });
}

type Column = ReturnType<typeof tableOf>[number];

/** The columns that the mixture can serve as its parts are now. */
export function agreedColumns(parts: Part[], mixture: JsonObject) {
  return tableOf(parts)
    .filter(({ is, isEverywhere }) => isEverywhere || (mixture.missing === 'zeros' && (is('tensor') || is('camera'))))
    .filter(({ differs }) => !differs(({ type, shape }) => [type, shape]))
    .map(({ name }) => name);
}

export function allColumns(parts: Part[]) {
  return tableOf(parts).map(({ name }) => name);
}

export function offersFor(parts: Part[], mixture: JsonObject): Offer[] {
  const chosen = Array.isArray(mixture.columns) ? namesIn(mixture.columns) : undefined;
  const all = tableOf(parts);
  const columns = all.filter(({ name }) => chosen?.includes(name) ?? true);
  const lacking = columns.filter(({ is, isEverywhere }) => !isEverywhere && (is('tensor') || is('camera')));
  const zeros = {
    label: `Fill ${LISTED.format(lacking.map(({ name }) => name))} with zeros where a part has none`,
    change: (spec: JsonObject) => ({ ...spec, missing: 'zeros' }),
  };
  return [
    ...renames(all.filter(({ is, isEverywhere }) => is('camera') && !isEverywhere)),
    ...sameOffsets(parts, columns),
    ...sameSizes(parts, columns),
    ...sameWidths(parts, columns),
    ...(lacking.length > 0 && mixture.missing === undefined ? [zeros] : []),
  ];
}

const MOST_RENAMES = 4;

/** Two cameras can be one if no part has both. */
function renames(cameras: Column[]): Offer[] {
  const pairs = cameras.flatMap((first, at) =>
    cameras
      .slice(at + 1)
      .filter(({ fields }) => fields.every((field, part) => !field || !first.fields[part]))
      .map((second) => ({ first, second })),
  );
  return pairs.slice(0, MOST_RENAMES).map(({ first, second }) => ({
    label: `Rename ${second.name} to ${first.name}`,
    change: (spec) => ({
      ...spec,
      ...(Array.isArray(spec.columns) && {
        columns: [...new Set(namesIn(spec.columns).map((name) => (name === second.name ? first.name : name)))],
      }),
      parts: [spec.parts].flat().map((entry, part) => {
        const own = second.fields[part]?.name;
        return own === undefined ? entry : withValue(asObject(entry), ['rename', own], first.name);
      }),
    }),
  }));
}

/** The offer of one change to each part that has some of the columns. It is left out if there are no columns. */
function offer(
  label: string,
  parts: Part[],
  columns: Column[],
  changes: (spec: JsonObject, own: [Field, Column][]) => JsonObject,
): Offer[] {
  const derive = parts.map(({ version }, part) => {
    const spec = asObject(version.spec);
    const own = columns.flatMap<[Field, Column]>((column) =>
      column.fields[part] ? [[column.fields[part], column]] : [],
    );
    const fields = changes(spec, own);
    return own.length === 0 || sameJson({ ...spec, ...fields }, spec) ? undefined : fields;
  });
  return derive.some(Boolean)
    ? [{ label: label.replace('#', () => LISTED.format(columns.map(({ name }) => name))), derive }]
    : [];
}

function sameOffsets(parts: Part[], columns: Column[]) {
  const longest = ({ present }: Column) =>
    present.map(({ offsets }) => offsets ?? [0]).sort((a, b) => b.length - a.length)[0];
  const uneven = columns.filter(({ differs }) => differs(({ shape }) => shape[0]));
  return offer('Give # the longest window in every part', parts, uneven, (spec, own) => {
    const fields = parts.find(({ version }) => version.spec === spec)?.version.columns ?? [];
    const offsets = [
      ...fields.map(({ name, offsets: now }) => [name, now] as const),
      ...own.map(([{ name }, column]) => [name, longest(column)] as const),
    ];
    return {
      ...{ delta_timestamps: null, fps: null, tolerance_s: null, window_size: null, anchor_columns: null },
      frame_offsets: Object.fromEntries(
        offsets.flatMap(([name, each]) => storedOf(spec, name).map((stored) => [stored, each])),
      ),
      boundary: 'pad',
    };
  });
}

/** The stored columns behind a served one. Keys and masks have none. */
function storedOf(spec: JsonObject, name: string) {
  return stepsOf(spec)
    .reduceRight((names, step) => names.flatMap((each) => (each === step.into ? namesIn(step.columns) : each)), [name])
    .filter((each) => namesIn(spec.columns).includes(each));
}

function sameSizes(parts: Part[], columns: Column[]) {
  const sizeOf = ({ shape: [, height = 0, width = 0] }: Field) => [height, width] as const;
  return columns
    .filter(({ is, differs }) => is('camera') && differs(sizeOf))
    .flatMap((camera) => {
      const [smallest = [0, 0]] = camera.present.map(sizeOf).sort((a, b) => a[0] * a[1] - b[0] * b[1]);
      return offer(`Resize # to ${smallest.join(' × ')}`, parts, [camera], (spec, own) => ({
        images: own.reduce(
          (images, [{ name }]) => withValue(images, [name, 'resize'], smallest),
          asObject(spec.images),
        ),
      }));
    });
}

/** Robots of other widths have other scales too, and shared statistics would flatten the smaller one's motion. */
function sameWidths(parts: Part[], columns: Column[]) {
  const widthOf = ({ shape }: Field) => shape[1] ?? 1;
  const uneven = columns.filter(
    ({ is, differs, present }) =>
      is('tensor') &&
      present.every(({ shape }) => shape.length === 2) &&
      differs((field) => [field.type, widthOf(field)]),
  );
  const padding = (normalises: boolean) => (spec: JsonObject, own: [Field, Column][]) => ({
    transforms: own.reduce((steps, [{ name: column }, { present }]) => {
      const isFitted = steps.some((step) => step.op === 'normalize' && step.column === column);
      return [
        ...steps,
        ...(normalises && !isFitted ? [{ op: 'normalize', column, method: 'mean_std' }] : []),
        { op: 'pad', column, width: Math.max(...present.map(widthOf)) },
      ];
    }, stepsOf(spec)),
  });
  const [both, only] = [true, false].map((normalises) =>
    offer(
      normalises ? 'Normalise # in each part, and pad to one width' : 'Pad # to one width',
      parts,
      uneven,
      padding(normalises),
    ),
  );
  return sameJson(both?.[0]?.derive, only?.[0]?.derive) ? (only ?? []) : [both ?? [], only ?? []].flat();
}

import { dimensionLabels } from '@/lib/dimensionNames';
import { formatValue } from '@/lib/format';
import type { JsonObject } from '@/lib/json';
import type { OutputField } from './api';
import type { Camera } from './CameraCard';
import { flatNumbers, inOffsetOrder, type Signal, type Track } from './signals';

const LONGEST_FACT = 40;

/** Sorts a sample's columns by how they are shown. */
export function tracksOf(columns: OutputField[], row: JsonObject, features: unknown) {
  const withRole = (role: string) => columns.filter((column) => column.role === role);
  const list = (name: string | null | undefined): unknown[] => (name && Array.isArray(row[name]) ? row[name] : []);

  function track({ name, offsets, mask }: OutputField): Track<unknown> {
    const values = list(name);
    const flags = list(mask);
    return inOffsetOrder({
      name,
      values,
      offsets: offsets ?? values.map((_value, step) => step),
      padded: values.map((_value, step) => flags[step] === true),
    });
  }

  function camera(column: OutputField): Camera {
    const frames = track(column);
    const [, height = 3, width = 4, channels] = column.shape;
    const isDepth = channels === 1;
    // As a JPEG, depth comes in a colour scale. Its exact values would show as a nearly black picture.
    const values = frames.values.map((url) => (typeof url === 'string' ? url + (isDepth ? '&format=jpeg' : '') : null));
    return { ...frames, height, width, isDepth, values };
  }

  function signal(column: OutputField): Signal {
    const steps = track(column);
    const size = column.shape.slice(1).reduce((product, length) => product * length, 1);
    const dimensions = dimensionLabels(features, column.name, size);
    return { ...steps, dimensions, values: steps.values.map(flatNumbers) };
  }

  const signals = withRole('tensor').map(signal);
  const isScalar = ({ offsets, dimensions }: Signal) => offsets.length === 1 && dimensions.length === 1;
  const scalars = new Set(signals.filter(isScalar).map(({ name }) => name));
  const isLong = ({ name }: OutputField) => formatValue(row[name]).length > LONGEST_FACT;

  return {
    keys: [...withRole('key'), ...withRole('value').filter((column) => !isLong(column))].map(({ name }) => ({
      name,
      value: row[name],
    })),
    long: withRole('value').filter(isLong),
    cameras: withRole('camera').map(camera),
    // Charts come first, so that cards of one height sit side by side.
    signals: signals
      .filter((one) => !isScalar(one))
      .sort((a, b) => Number(b.offsets.length > 1) - Number(a.offsets.length > 1)),
    plain: columns.filter(({ name, role }) => role === 'list' || scalars.has(name)).map(track),
  };
}

import { Button, Checkbox, Group, Input, NativeSelect, NumberInput, Pill, TagsInput, TextInput } from '@mantine/core';
import { formatExact } from '@/lib/format';
import { asObject, withValue, type JsonObject } from '@/lib/json';

export const TEXT_FORMATS = ['csv', 'jsonl', 'gluonts'];

const EPISODE_FORMATS = ['hdf5', 'rlds', 'zarr'];
export const RECORDING_FORMATS = ['mcap', 'rosbag1', 'rosbag2'];

const CSV_CHOICES: Record<string, { label: string; values: Record<string, string> }> = {
  separator: { label: 'Separator', values: { ',': 'Comma', ';': 'Semicolon', tab: 'Tab', '|': 'Bar', ' ': 'Space' } },
  decimal: { label: 'Decimal mark', values: { '.': 'Point', ',': 'Comma' } },
  date_order: { label: 'Date order', values: { dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' } },
};

/** Without a new name the old one stays, so that the server still says if there is no such array. */
function oldAndNew(typed: string) {
  const [from = '', to = from] = typed.split(/=(.+)/).map((name) => name.trim());
  return [from, to] as const;
}

export interface Settings {
  options: JsonObject;
  onChange: (options: JsonObject) => void;
}

interface Props extends Settings {
  /** The formats that the source may be in. Their options are shown, beside any that is set or asked for. */
  formats: string[];
  asked: string[];
  detected: Record<string, string | undefined>;
}

/** The options that correct how a source is read. An option that is set stays on screen, so it can be taken back. */
export function Corrections({ formats, asked, detected, options, onChange }: Props) {
  const shows = (option: string, ...takers: string[]) =>
    takers.some((format) => formats.includes(format)) || asked.includes(option) || option in options;
  const set = (option: string, value: unknown) => onChange(withValue(options, [option], value));
  const text = (option: string) => (option in options ? formatExact(options[option]) : '');
  const wholeIfPossible = (typed: string) => (/^\d+$/.test(typed) ? Number(typed) : typed);

  const typed = (option: string, label: string, read: (text: string) => unknown = String) => (
    <TextInput
      size="xs"
      w={120}
      label={label}
      placeholder={detected[option]}
      value={text(option)}
      onChange={({ target: { value } }) => set(option, value === '' ? undefined : read(value))}
    />
  );
  const listed = (option: string, label: string, read: (text: string) => unknown = String, splitAt = [',']) => (
    <TagsInput
      size="xs"
      w={220}
      label={label}
      placeholder="Type one, then Enter"
      splitChars={splitAt}
      value={[options[option] ?? []].flat().map(formatExact)}
      onChange={(items) => set(option, items.length > 0 ? items.map(read) : undefined)}
    />
  );
  const types = Object.entries(asObject(options.types));

  return (
    <Group gap="xs" align="end" role="group" aria-label="Corrections">
      {Object.entries(CSV_CHOICES)
        .filter(([option]) => shows(option, 'csv'))
        .map(([option, { label, values }]) => (
          <NativeSelect
            key={option}
            size="xs"
            label={label}
            value={text(option)}
            data={[
              {
                value: '',
                label: detected[option] ? `Detected: ${values[detected[option]] ?? detected[option]}` : 'Detect',
              },
              ...Object.entries(values).map(([value, name]) => ({ value, label: name })),
            ]}
            onChange={(event) => set(option, event.target.value || undefined)}
          />
        ))}
      {shows('header_row', 'csv') && typed('header_row', 'Header line', wholeIfPossible)}
      {shows('encoding', ...TEXT_FORMATS) && typed('encoding', 'Encoding')}
      {shows('null_values', 'csv') && listed('null_values', 'Null values', String, [])}
      {shows('explode', 'gluonts') && (
        <NativeSelect
          size="xs"
          label="A row for each"
          data={['series', 'step']}
          value={options.explode ? 'step' : 'series'}
          onChange={({ target: { value } }) =>
            onChange(withValue(withValue(options, ['freq'], undefined), ['explode'], value === 'step' || undefined))
          }
        />
      )}
      {options.explode === true && typed('freq', 'Period')}
      {shows('where', 'parquet', 'arrow', ...TEXT_FORMATS) && (
        <TextInput
          size="xs"
          w={260}
          label="Only rows where"
          title="A SQL condition. Folders that it rules out, such as year=2023, are not opened."
          placeholder="Such as year >= 2024"
          value={text('where')}
          onChange={(event) => set('where', event.target.value || undefined)}
        />
      )}
      {shows('fps', ...EPISODE_FORMATS) && (
        <NumberInput
          size="xs"
          w={120}
          label="Frame rate"
          hideControls
          allowNegative={false}
          value={typeof options.fps === 'number' ? options.fps : ''}
          onValueChange={({ floatValue }) => floatValue !== options.fps && set('fps', floatValue)}
        />
      )}
      {shows('task', ...EPISODE_FORMATS) && (
        <TextInput
          size="xs"
          w={220}
          label="Task"
          placeholder="A text, or a column's name"
          value={text('task')}
          onChange={(event) => set('task', event.target.value || undefined)}
        />
      )}
      {shows('video', ...EPISODE_FORMATS) && (
        <NativeSelect
          size="xs"
          label="Store pictures"
          data={[
            { value: '', label: 'Without loss' },
            { value: 'av1', label: 'As AV1 video' },
            { value: 'h264', label: 'As H.264 video' },
          ]}
          value={formatExact(asObject(options.video).codec ?? '')}
          onChange={({ target: { value } }) => set('video', value ? { codec: value } : undefined)}
        />
      )}
      {shows('rename', ...EPISODE_FORMATS) && (
        <TagsInput
          size="xs"
          w={260}
          label="New names"
          placeholder="old=new, then Enter"
          value={Object.entries(asObject(options.rename)).map(([from, to]) => `${from}=${formatExact(to)}`)}
          onChange={(items) => set('rename', items.length > 0 ? Object.fromEntries(items.map(oldAndNew)) : undefined)}
        />
      )}
      {shows('definitions', 'rosbag2') && (
        <TextInput
          size="xs"
          w={260}
          label="Message definitions"
          placeholder="A folder of .msg files"
          value={text('definitions')}
          onChange={(event) => set('definitions', event.target.value || undefined)}
        />
      )}
      {shows('exclude', 'lerobot', ...EPISODE_FORMATS, ...RECORDING_FORMATS) &&
        listed('exclude', 'Features or topics to leave out')}
      {shows('exclude_episodes', 'lerobot') && listed('exclude_episodes', 'Episodes to leave out', wholeIfPossible)}
      {shows('videos', 'lerobot') && (
        <Checkbox
          size="xs"
          py={7}
          label="Leave the videos where they are"
          title="The import is much quicker. The files must then stay as they are."
          checked={options.videos === 'link'}
          onChange={(event) => set('videos', event.target.checked ? 'link' : undefined)}
        />
      )}
      {shows('on_error', 'lerobot', ...EPISODE_FORMATS, ...RECORDING_FORMATS) && (
        <Checkbox
          size="xs"
          py={7}
          label="Skip what cannot be read"
          checked={options.on_error === 'skip'}
          onChange={(event) => set('on_error', event.target.checked ? 'skip' : undefined)}
        />
      )}
      {types.length > 0 && (
        <Input.Wrapper size="xs" label="Column types" labelElement="div">
          <Pill.Group mih={30}>
            {types.map(([column, type]) => (
              <Pill
                key={column}
                withRemoveButton
                removeButtonProps={{
                  'aria-label': `Detect the type of ${column} again`,
                  'aria-hidden': false,
                  tabIndex: 0,
                }}
                onRemove={() => onChange(withValue(options, ['types', column], undefined))}
              >
                {column}: {formatExact(type)}
              </Pill>
            ))}
          </Pill.Group>
        </Input.Wrapper>
      )}
      {Object.keys(options).length > 0 && (
        <Button size="xs" variant="subtle" onClick={() => onChange({})}>
          Take back all corrections
        </Button>
      )}
    </Group>
  );
}

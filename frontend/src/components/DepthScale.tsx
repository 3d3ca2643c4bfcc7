import { Text } from '@mantine/core';

/** The colours that the server draws depth in. They are spread evenly over the logarithm of the distance. */
const COLOURS = ['#FDE725', '#5EC962', '#21918C', '#3B528B', '#440154'];
const MARKS = ['0.1 m', '1 m', '10 m'];
const LABEL = 'Depth: yellow is 0.1 m or nearer, purple is 10 m or further, and black has no measurement';

/** The legend of a depth picture. */
export function DepthScale() {
  return (
    <div role="img" aria-label={LABEL} title={LABEL} style={{ width: '100%', maxWidth: 240, margin: '4px auto 0' }}>
      <div style={{ height: 6, background: `linear-gradient(to right, ${COLOURS.join()})` }} />
      <Text component="div" size="xs" c="dimmed" display="flex" style={{ justifyContent: 'space-between' }}>
        {MARKS.map((mark) => (
          <span key={mark}>{mark}</span>
        ))}
      </Text>
    </div>
  );
}

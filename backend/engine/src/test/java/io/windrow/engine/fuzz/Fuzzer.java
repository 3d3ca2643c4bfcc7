package io.windrow.engine.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.WindrowException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Seeded damage to sound input. {@code -Dfuzz.scale=50 -Dfuzz.seed=N} makes a longer or another run. */
public final class Fuzzer {
    private static final int SCALE = Integer.getInteger("fuzz.scale", 1);
    private static final long SEED = Long.getLong("fuzz.seed", 0);
    private static final List<JsonNode> ODD_VALUES =
            JsonMapper.shared().readTree("""
            [null, true, 0, -1, 1, 2, 0.5, -0.0, 65537, 2147483647, 2147483648, -2147483649, 9223372036854775807,
             -9223372036854775808, 1e30, 1e308, 1e-320, 99999999999999999999999, "", " ", "0", "é\\ud83d\\ude00", "../x", "{x",
             "%s", "P0D", "-P1D", "P99999999999D", "PT0.000000001S", "0001-01-01", "9999-12-31", "+999999999-01-01",
             [], [[]], [null], [0, 0], [-1, 1e9], [""], {}, {"": null}]""").valueStream().toList();

    private final Random random;

    public interface Round {
        void run(Fuzzer fuzzer) throws Exception;
    }

    private Fuzzer(long seed) {
        this.random = new Random(new java.util.SplittableRandom(seed).nextLong());
    }

    /** Each round must succeed or be refused as the caller's mistake, and both must occur. */
    public static void run(int rounds, Round round) {
        Map<String, String> faults = new TreeMap<>();
        int refused = 0;
        for (int number = 0; number < rounds * SCALE; number++) {
            try {
                round.run(new Fuzzer(SEED * 1_000_003 + number));
            } catch (Exception | StackOverflowError | OutOfMemoryError e) {
                if (e instanceof WindrowException known && known.code().status() < 500) {
                    refused++;
                } else {
                    faults.putIfAbsent(origin(e), "round " + number + ": " + e);
                }
            }
        }
        assertThat(faults).isEmpty();
        assertThat(refused).isStrictlyBetween(0, rounds * SCALE);
    }

    private static String origin(Throwable failure) {
        return failure.getCause() != null
                ? origin(failure.getCause())
                : failure + " at "
                        + Stream.of(failure.getStackTrace())
                                .filter(frame -> frame.getClassName().startsWith("io.windrow"))
                                .limit(2)
                                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                                .toList();
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Cuts the bytes short, or flips, blanks, drops or repeats some. */
    public byte[] damage(byte[] sound) {
        int at = random.nextInt(sound.length);
        int length = Math.min(sound.length - at, 1 << random.nextInt(7));
        byte[] bytes = sound.clone();
        switch (random.nextInt(6)) {
            case 0 -> bytes = Arrays.copyOf(sound, at);
            case 1 -> Arrays.fill(bytes, at, at + length, (byte) (random.nextBoolean() ? 0 : -1));
            case 2 -> System.arraycopy(sound, at + length, bytes, at, sound.length - at - length);
            case 3 -> System.arraycopy(sound, random.nextInt(sound.length - length + 1), bytes, at, length);
            default -> {
                for (int flips = 1 + random.nextInt(4); flips > 0; flips--) {
                    bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
                }
            }
        }
        return bytes;
    }

    /** Drops, replaces or inserts a few words. */
    public String damage(String sound, List<String> words) {
        List<String> parts = new ArrayList<>(List.of(sound.split(" ")));
        for (int changes = 1 + random.nextInt(2); changes > 0 && !parts.isEmpty(); changes--) {
            int at = random.nextInt(parts.size());
            switch (random.nextInt(4)) {
                case 0 -> parts.remove(at);
                case 1 -> parts.add(at, oneOf(words));
                default -> parts.set(at, oneOf(words));
            }
        }
        return String.join(" ", parts);
    }

    /** Removes a value, or puts an odd one, or one from elsewhere in the document, in its place. */
    public JsonNode damage(JsonNode sound) {
        JsonNode document = sound.deepCopy();
        List<JsonNode> nodes = nodesOf(document).toList();
        JsonNode parent = oneOf(nodes.stream().filter(node -> !node.isEmpty()).toList());
        JsonNode value = oneOf(random.nextInt(4) == 0 ? nodes : ODD_VALUES).deepCopy();
        boolean removes = random.nextInt(8) == 0;
        if (parent instanceof ArrayNode list) {
            int at = random.nextInt(list.size());
            var unused = removes ? list.remove(at) : list.set(at, value);
        } else {
            String name = oneOf(List.copyOf(parent.propertyNames()));
            var unused = removes ? ((ObjectNode) parent).remove(name) : ((ObjectNode) parent).replace(name, value);
        }
        return document;
    }

    private static Stream<JsonNode> nodesOf(JsonNode node) {
        return Stream.concat(Stream.of(node), node.valueStream().flatMap(Fuzzer::nodesOf));
    }
}

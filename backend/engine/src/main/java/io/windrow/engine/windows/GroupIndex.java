package io.windrow.engine.windows;

import io.windrow.engine.spec.Query;
import io.windrow.engine.table.Scan;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Searches;
import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * The query's groups in key order, and the row id at each position of each. Row ids that rise or
 * fall evenly are one run, so the size follows groups and runs, not rows. It lives in one buffer,
 * which is mapped from the cache. Where gaps are allowed, each unbroken stretch of order values
 * is a group here, so a key can repeat; {@link QueryGroups} joins them if gaps are ignored.
 */
final class GroupIndex {
    /** Part of the cache key. Raise it when the layout changes. */
    static final int FORMAT = 2;

    private static final int DIGEST_BYTES = 64;
    private static final int HEADER_LONGS = 2;
    private static final int GROUP_LONGS = 4;
    private static final int RUN_LONGS = 3;

    private final String digest;
    private final LongBuffer longs;
    private final int groups;
    private final int runsAt;
    private final ByteBuffer keys;

    GroupIndex(ByteBuffer bytes) {
        byte[] hex = new byte[DIGEST_BYTES];
        bytes.get(0, hex);
        this.digest = new String(hex, StandardCharsets.US_ASCII);
        this.longs = bytes.slice(DIGEST_BYTES, bytes.limit() - DIGEST_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer();
        this.groups = (int) longs.get(0);
        this.runsAt = HEADER_LONGS + groups * GROUP_LONGS;
        int keyBytes = keyEnd(groups - 1);
        this.keys = bytes.slice(bytes.limit() - keyBytes, keyBytes);
    }

    String digest() {
        return digest;
    }

    int groups() {
        return groups;
    }

    /** A scan of the indexed query's rows. Its limit becomes the highest row id that the index has. */
    Scan rowsOf(Query query, List<String> columns) {
        return Scan.of(columns).where(query.where()).rowIds(0, longs.get(1));
    }

    long length(int group) {
        return longs.get(HEADER_LONGS + group * GROUP_LONGS);
    }

    long firstOrder(int group) {
        return longs.get(HEADER_LONGS + group * GROUP_LONGS + 2);
    }

    byte[] key(int group) {
        byte[] key = new byte[keyEnd(group) - keyEnd(group - 1)];
        keys.get(keyEnd(group - 1), key);
        return key;
    }

    /** How many groups have a lower key, or with {@code orEqual} no higher one. */
    int countBelow(byte[] key, boolean orEqual) {
        return Searches.lastAtMost(
                        groups, group -> Integer.signum(Arrays.compareUnsigned(key(group), key)), orEqual ? 0 : -1)
                + 1;
    }

    private int keyEnd(int group) {
        return group < 0 ? 0 : (int) longs.get(HEADER_LONGS + group * GROUP_LONGS + 3);
    }

    long rowId(int group, long position) {
        int run = runHolding(group, position);
        return longs.get(run + 1) + (position - longs.get(run)) * longs.get(run + 2);
    }

    /** Whether the row ids rise by one from one position to another. */
    boolean areConsecutive(int group, long first, long last) {
        int run = runHolding(group, last);
        return longs.get(run) <= first && longs.get(run + 2) == 1;
    }

    /** The run's place in {@link #longs}. */
    private int runHolding(int group, long position) {
        int low = group == 0 ? 0 : runsEnd(group - 1);
        int high = runsEnd(group) - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (longs.get(runsAt + middle * RUN_LONGS) <= position) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return runsAt + low * RUN_LONGS;
    }

    private int runsEnd(int group) {
        return (int) longs.get(HEADER_LONGS + group * GROUP_LONGS + 1);
    }

    /**
     * Takes the groups in order and each one's rows in order. Every run is made as long as it can be,
     * so the digest depends on the rows alone and not on how they were found.
     */
    static final class Writer {
        private final LongArrayList groups = new LongArrayList();
        private final LongArrayList runs = new LongArrayList();
        private final Digest digest = new Digest();
        private final ByteArrayList keys = new ByteArrayList();
        private long firstOrder;
        private long lastRowId = -1;
        private long position;
        private long runStart;
        private long runRowId;
        private long runStep;

        void startGroup(byte[] key, long firstOrder) {
            digest.add(key).add(firstOrder);
            keys.addElements(keys.size(), key);
            this.firstOrder = firstOrder;
            position = 0;
            runStart = 0;
        }

        void addRun(long firstRowId, long step, int length) {
            // By the third row the open run has this step, wherever it began.
            int singly = Math.min(length, 3);
            for (int row = 0; row < singly; row++) {
                add(firstRowId + row * step);
            }
            position += length - singly;
            lastRowId = Math.max(lastRowId, firstRowId + (length - 1) * step);
        }

        private void add(long rowId) {
            long inRun = position - runStart;
            if (inRun == 1) {
                runStep = rowId - runRowId;
            } else if (inRun == 0 || rowId != runRowId + inRun * runStep) {
                endRun();
                runStart = position;
                runRowId = rowId;
                runStep = 0;
            }
            position++;
            lastRowId = Math.max(lastRowId, rowId);
        }

        void endGroup() {
            endRun();
            digest.add(-position);
            groups.add(position);
            groups.add(runs.size() / RUN_LONGS);
            groups.add(firstOrder);
            groups.add(keys.size());
        }

        private void endRun() {
            if (position > runStart) {
                digest.add(runStart).add(runRowId).add(runStep);
                runs.add(runStart);
                runs.add(runRowId);
                runs.add(runStep);
            }
        }

        ByteBuffer finish() {
            int size = Math.toIntExact(
                    DIGEST_BYTES + keys.size() + ((long) HEADER_LONGS + groups.size() + runs.size()) * Long.BYTES);
            ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
            bytes.put(digest.hex().getBytes(StandardCharsets.US_ASCII))
                    .asLongBuffer()
                    .put(groups.size() / GROUP_LONGS)
                    .put(lastRowId)
                    .put(groups.elements(), 0, groups.size())
                    .put(runs.elements(), 0, runs.size());
            return bytes.put(size - keys.size(), keys.elements(), 0, keys.size())
                    .clear();
        }
    }
}

package io.windrow.engine.table.write;

import io.windrow.engine.table.CommitNote;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64Bitmap;

/** Collects the values of {@code episode_index} in the rows of one write, for the table's history. */
public final class WrittenEpisodes {
    private static final String COLUMN = "episode_index";
    private static final int MOST_RANGES = 1000;

    private final InternalRow.@Nullable FieldGetter getter;
    private final Roaring64Bitmap episodes = new Roaring64Bitmap();
    private long previous = -1;

    public WrittenEpisodes(RowType type) {
        int position = type.getFieldIndex(COLUMN);
        this.getter = position < 0 ? null : InternalRow.createFieldGetter(type.getTypeAt(position), position);
    }

    public void add(InternalRow row) {
        if (getter != null
                && getter.getFieldOrNull(row) instanceof Number episode
                && episode.longValue() != previous
                && episode.longValue() >= 0) {
            previous = episode.longValue();
            episodes.addLong(previous);
        }
    }

    public long count() {
        return episodes.getLongCardinality();
    }

    public List<CommitNote.EpisodeRange> ranges() {
        List<CommitNote.EpisodeRange> ranges = new ArrayList<>();
        episodes.forEach(episode -> {
            int last = ranges.size() - 1;
            if (last >= 0 && ranges.get(last).last() == episode - 1) {
                ranges.set(last, new CommitNote.EpisodeRange(ranges.get(last).first(), episode));
            } else if (ranges.size() < MOST_RANGES) {
                ranges.add(new CommitNote.EpisodeRange(episode, episode));
            }
        });
        return ranges;
    }
}

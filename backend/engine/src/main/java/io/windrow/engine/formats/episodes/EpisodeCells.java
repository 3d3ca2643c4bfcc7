package io.windrow.engine.formats.episodes;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.job.Remarks;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.table.convert.RowAdapter;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** Reads the features of one episode, a row at a time, in the types of the layout. */
final class EpisodeCells {
    private final Episode episode;
    private final Reading reading;
    private final FrameReader media;
    private final Remarks remarks;
    private final List<Feature> features;
    private final List<@Nullable StepArray> arrays = new ArrayList<>();
    private final List<UnaryOperator<InternalRow>> widenings = new ArrayList<>();
    private final Set<String> resized = new HashSet<>();

    /** Makes the cell of a picture that the source has as an array. */
    interface PictureStore {
        @Nullable
        Blob store(int feature, long step, byte[] rgb, FrameSize size) throws IOException;
    }

    EpisodeCells(Episode episode, FrameLayout layout, Reading reading, FrameReader media, Remarks remarks) {
        this.episode = episode;
        this.reading = reading;
        this.media = media;
        this.remarks = remarks;
        this.features = List.copyOf(layout.features().values());
        Map<String, StepArray> byName = new HashMap<>();
        episode.arrays().forEach(array -> byName.put(array.name(), array));
        layout.features().forEach((name, feature) -> {
            StepArray array = byName.get(name);
            arrays.add(array);
            if (array == null) {
                remarks.add(
                        "FEATURE_PARTLY_MISSING",
                        "Some episodes lack '%s', and get nulls.".formatted(name),
                        episode.place());
            }
            widenings.add(array == null ? row -> row : widening(array, feature));
        });
    }

    private UnaryOperator<InternalRow> widening(StepArray array, Feature feature) {
        if (!array.fits(episode.length())) {
            throw new Damage("'%s' has %s, and the episode has %d"
                    .formatted(array.name(), Wording.count(array.length(), "step"), episode.length()));
        }
        Feature own = Feature.values(array);
        boolean agrees = switch (feature.use()) {
            case NUMBERS, TEXT ->
                own.use() == feature.use()
                        && own.column().shape().equals(feature.column().shape())
                        && feature.column().equals(Widening.common(feature.column(), own.column()));
            case PIXELS -> Pixels.sizeOf(array) != null;
            case DEPTH ->
                Pixels.depthSizeOf(array) != null
                        && array.element().isFloating() == Depth.METRES.equals(feature.depth());
            case ENCODED -> array.element().size() == 1 && array.shape().size() < 2;
        };
        if (!agrees) {
            throw new Damage("'%s' is %s of shape %s, unlike in the episodes before it"
                    .formatted(array.name(), array.element().name().toLowerCase(Locale.ROOT), array.shape()));
        }
        return feature.column().isCamera()
                ? row -> row
                : RowAdapter.between(List.of(own.column()), List.of(feature.column()), "the other episodes");
    }

    /** Sets the first cells of the row. */
    void read(long step, GenericRow row, PictureStore pictures) throws IOException {
        reading.progress().checkCancelled();
        for (int i = 0; i < features.size(); i++) {
            StepArray array = arrays.get(i);
            try {
                row.setField(i, array == null ? null : cell(i, array, step, pictures));
            } catch (Damage e) {
                throw e.in("'%s' at step %d".formatted(features.get(i).column().name(), step));
            }
        }
    }

    private @Nullable Object cell(int position, StepArray array, long step, PictureStore pictures) throws IOException {
        Feature feature = features.get(position);
        return switch (feature.use()) {
            case NUMBERS -> {
                Object numbers = Cells.numbers(
                        array.element(), array.shape(), array.reader().read(step));
                yield InternalRow.createFieldGetter(feature.column().type(), 0)
                        .getFieldOrNull(widenings.get(position).apply(GenericRow.of(numbers)));
            }
            case TEXT -> Cells.text(array.reader().read(step));
            case PIXELS -> {
                byte[] rgb = Pixels.rgb(array, step);
                if (rgb == null) {
                    throw reading.mayGuess()
                            ? new WrongGuess()
                            : new Damage("its values are not whole numbers from 0 to 255");
                }
                yield pictures.store(position, step, rgb, noted(feature, Objects.requireNonNull(Pixels.sizeOf(array))));
            }
            case DEPTH ->
                Blob.fromData(Pictures.depth(
                        Pixels.depth(array, step),
                        noted(feature, Objects.requireNonNull(Pixels.depthSizeOf(array))),
                        array.element().isFloating()));
            case ENCODED -> encoded(feature, array.reader().read(step));
        };
    }

    private Blob encoded(Feature feature, ByteBuffer value) {
        if (!Stills.isPicture(value) || Stills.isDeep(value) != (feature.depth() != null)) {
            throw new Damage("it is not a JPEG or PNG picture of %d bits, as the steps before it are"
                    .formatted(feature.depth() == null ? 8 : 16));
        }
        byte[] picture = Cells.unpadded(value);
        var unused = noted(feature, Stills.size(picture, media));
        return Blob.fromData(picture);
    }

    private FrameSize noted(Feature camera, FrameSize size) {
        if (!size.equals(camera.size()) && resized.add(camera.column().name())) {
            remarks.add(
                    "FRAME_SIZES_DIFFER",
                    "Camera '%s' is not always %s, so a dataset must resize it."
                            .formatted(camera.column().name(), camera.size()),
                    episode.place() + ", with " + size);
        }
        return size;
    }
}

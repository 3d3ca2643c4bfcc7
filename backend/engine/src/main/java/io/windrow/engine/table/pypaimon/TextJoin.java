package io.windrow.engine.table.pypaimon;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.JoinedRow;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.ProjectedRow;
import org.jspecify.annotations.Nullable;

/** Adds the wanted {@link TextColumn}s to each row that Paimon reads, and puts the columns in the order asked for. */
public final class TextJoin implements UnaryOperator<InternalRow> {
    private final List<TextColumn> texts;
    private final List<List<InternalRow.FieldGetter>> keys = new ArrayList<>();
    private final RowType readType;
    private final int[] positions;

    public TextJoin(List<String> names, RowType stored, @Nullable PypaimonLayout layout) {
        this.texts = layout == null
                ? List.of()
                : layout.textColumns().stream()
                        .filter(text -> names.contains(text.name()))
                        .toList();
        List<String> added = texts.stream().map(TextColumn::name).toList();
        List<String> read = Stream.concat(
                        names.stream().filter(name -> !added.contains(name)),
                        texts.stream().flatMap(text -> text.keys().stream()))
                .distinct()
                .toList();
        this.readType = stored.project(read);
        for (TextColumn text : texts) {
            keys.add(text.keys().stream()
                    .map(read::indexOf)
                    .map(position -> InternalRow.createFieldGetter(readType.getTypeAt(position), position))
                    .toList());
        }
        this.positions = texts.isEmpty()
                ? new int[0]
                : names.stream()
                        .mapToInt(name -> added.contains(name) ? read.size() + added.indexOf(name) : read.indexOf(name))
                        .toArray();
    }

    /** The stored columns to read from Paimon, including those that select the texts. */
    public RowType readType() {
        return readType;
    }

    @Override
    public InternalRow apply(InternalRow row) {
        if (texts.isEmpty()) {
            return row;
        }
        GenericRow added = new GenericRow(texts.size());
        for (int i = 0; i < texts.size(); i++) {
            StringJoiner key = new StringJoiner("/");
            keys.get(i).forEach(getter -> key.add(String.valueOf(getter.getFieldOrNull(row))));
            added.setField(i, BinaryString.fromString(texts.get(i).texts().get(key.toString())));
        }
        return ProjectedRow.from(positions).replaceRow(new JoinedRow(row, added));
    }
}

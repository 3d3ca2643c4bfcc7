package io.windrow.engine.formats.timelapse;

import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.RowProgress;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataTypes;

/** A row for each line of the list. An append leaves out the shots that the table already has. */
record Shots(Reading reading, List<String> lines, String camera) implements Rows {
    @Override
    public List<Column> columns() {
        return List.of(
                Column.of("path", DataTypes.STRING()),
                Column.of("celsius", DataTypes.DOUBLE()),
                Column.of(camera, DataTypes.BLOB()).withContent(Column.Content.IMAGE));
    }

    @Override
    public void forEach(Consumer<InternalRow> action) throws IOException {
        Set<String> stored = storedPaths();
        RowProgress progress = new RowProgress(reading.progress(), lines.size());
        for (String line : lines) {
            if (!line.matches("\\S+ -?\\d+(\\.\\d+)?")) {
                throw Source.invalid("The list has the line '%s'. Write a path and a temperature.".formatted(line));
            }
            String[] cells = line.split(" ", -1);
            if (stored.contains(cells[0])) {
                reading.notes().warn("SHOTS_ALREADY_PRESENT", "Shots that the table already has are left out.");
            } else {
                Blob picture = Blob.fromData(Files.readAllBytes(reading.source().fetch(cells[0])));
                action.accept(GenericRow.of(BinaryString.fromString(cells[0]), Double.valueOf(cells[1]), picture));
                reading.source().release(cells[0]);
            }
            progress.addRow();
        }
    }

    private Set<String> storedPaths() {
        Set<String> paths = new HashSet<>();
        reading.target().beforeAppend().ifPresent(table -> {
            try (RowCursor rows = table.snapshot().scan(Scan.of(List.of("path")))) {
                while (rows.next()) {
                    paths.add(rows.row().getString(0).toString());
                }
            }
        });
        return paths;
    }
}

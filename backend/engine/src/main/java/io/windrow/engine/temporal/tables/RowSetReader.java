package io.windrow.engine.temporal.tables;

import io.windrow.engine.filter.Filter;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.written.WrittenRows;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericRow;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks row sets. It refuses an input that would see the future, and a label that would see the past. */
public record RowSetReader(TableGraph schema, TableSpec entity) {
    private static final int LONGEST_PATH = 16;

    public enum Use {
        INPUT,
        LABEL,
        SELECTION
    }

    public RowSet read(@Nullable WrittenRows written, SpecNode rows, Use use) {
        if (written == null) {
            throw badPath(rows.field("path"));
        }
        SpecNode window = rows.field("window");
        long[] bounds = Reading.attempt(() -> bounds(written.window(), window)).orElse(null);
        List<LinkSpec.Step> path = path(written.path(), rows.field("path"));
        TableSpec table = path.isEmpty() ? entity : path.get(path.size() - 1).target();
        boolean isInput = use == Use.INPUT;
        List<RowSet.Condition> conditions = new ArrayList<>();
        Filter where = rows.field("where").filter(written.where(), table.snapshot());
        if (where != null) {
            conditions.add(matching(where, table, isInput));
        }
        if (Boolean.TRUE.equals(written.active())) {
            Reading.attempt(() -> active(rows.field("active"), table)).ifPresent(conditions::add);
        }
        TableSpec.Cell timeColumn =
                written.time() == null ? null : table.timeCell(written.time(), rows.field("time"), isInput);
        int timedStep = IntStream.range(0, path.size())
                .filter(step -> path.get(step).target().time() != null)
                .max()
                .orElse(-1);
        boolean isTimed = timedStep >= 0 || timeColumn != null;
        if (written.window() != null && !isTimed) {
            throw Fault.BAD_WINDOW.at(
                    window,
                    "is given, but the path steps to no table with a time. Remove it, or name a column in time.");
        }
        long after = Reading.need(bounds)[0];
        long until = Reading.need(bounds)[1];
        if (isInput) {
            refuseFuture(window, until);
        }
        if (use == Use.LABEL && isTimed && after < 0) {
            Fault.LEAKAGE.note(
                    window,
                    "starts before the anchor time, so the inputs could hold the label. Give one such as [\"P0D\", \"P30D\"].");
        }
        return new RowSet(
                rows.pointer(),
                path,
                table,
                after,
                until,
                timeColumn == null ? timedStep : -1,
                timeColumn,
                conditions,
                Boolean.TRUE.equals(written.distinct()));
    }

    public static void refuseFuture(SpecNode window, long until) {
        if (until > 0) {
            Fault.LEAKAGE.note(
                    window,
                    "is %s, which ends after the anchor time, so an input would see the future. End it at P0D or before."
                            .formatted(window.json()));
        }
    }

    /** A window's start, which may be {@link RowSet#UNBOUNDED}, and its end. */
    public long[] bounds(@Nullable List<JsonNode> ends, SpecNode window) {
        if (ends == null) {
            return new long[] {RowSet.UNBOUNDED, 0};
        }
        if (ends.size() != 2) {
            throw Fault.BAD_WINDOW.instead(
                    window,
                    "is %s. Give a start and an end, such as [\"-P30D\", \"P0D\"]."
                            .formatted(Wording.brief(window.json())));
        }
        long[] bounds = {
            ends.get(0).isNull()
                    ? RowSet.UNBOUNDED
                    : schema.ticks().duration(ends.get(0).asString(""), window.item(0)),
            schema.ticks().duration(ends.get(1).asString(""), window.item(1))
        };
        if (bounds[0] >= bounds[1]) {
            throw Fault.BAD_WINDOW.at(
                    window, "is %s, which holds no time. Give a start before its end.".formatted(window.json()));
        }
        return bounds;
    }

    private static Reading.Abandoned badPath(SpecNode at) {
        return Fault.BAD_PATH.instead(
                at, "must list up to %d steps from the entity, such as [\"~customer\"].".formatted(LONGEST_PATH));
    }

    private List<LinkSpec.Step> path(List<String> steps, SpecNode field) {
        if (!field.isPresent() || field.isMalformed() || steps.size() > LONGEST_PATH) {
            throw badPath(field);
        }
        List<LinkSpec.Step> path = new ArrayList<>();
        TableSpec at = entity;
        for (int i = 0; i < steps.size(); i++) {
            SpecNode item = field.item(i);
            LinkSpec.Step step = schema.step(steps.get(i), item);
            if (step.source().number() != at.number()) {
                throw Fault.BAD_PATH.at(
                        item,
                        "is '%s', which leaves table '%s', but the path is at '%s'. A link's name goes to the referenced row, and '~' before it to the referencing ones."
                                .formatted(step.name(), step.source().name(), at.name()));
            }
            path.add(step);
            at = step.target();
        }
        return path;
    }

    private static RowSet.Condition active(SpecNode field, TableSpec table) {
        if (table.end() == null) {
            throw Fault.BAD_WINDOW.at(field, "needs an end_time in table '%s'. Declare one.".formatted(table.name()));
        }
        TableSpec.Cell ended = table.cell(table.end(), true);
        return (data, row, time) -> ended.at(data, row, time) == null;
    }

    private static RowSet.Condition matching(Filter where, TableSpec table, boolean isInput) {
        List<String> names = where.columns()
                .filter(name -> !name.equals(TableSnapshot.ROW_ID))
                .distinct()
                .toList();
        List<TableSpec.Cell> cells = names.stream()
                .map(name -> table.cell(table.snapshot().column(name), isInput))
                .toList();
        Filter.Test test = where.bind(name -> names.indexOf(name) + 1);
        return (data, row, time) -> {
            GenericRow values = new GenericRow(cells.size() + 1);
            values.setField(0, data.index(table).rowId(row));
            for (int i = 0; i < cells.size(); i++) {
                values.setField(i + 1, cells.get(i).at(data, row, time));
            }
            return test.on(values) == Filter.Truth.TRUE;
        };
    }
}

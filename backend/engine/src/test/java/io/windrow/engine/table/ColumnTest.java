package io.windrow.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

class ColumnTest {
    @Property(seed = "1", tries = 100)
    void shapeSurvivesBeingStoredAsAComment(@ForAll @Size(max = 4) List<@IntRange(min = -1, max = 999) Integer> shape) {
        Column column = Column.of("a", DataTypes.ARRAY(DataTypes.FLOAT())).withShape(shape);
        assertThat(Column.of(new DataField(0, "a", column.type(), column.comment())))
                .isEqualTo(column);
    }

    @Test
    void anotherEnginesCommentIsNoHint() {
        assertThat(Column.of(new DataField(0, "a", DataTypes.BLOB(), "an image, shape=3")))
                .isEqualTo(Column.of("a", DataTypes.BLOB()));
    }
}

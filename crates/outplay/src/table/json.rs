//! A table as JSON: nested lists, one level for each axis.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Axis, Table};

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("axes", &self.axes)?;
        map.serialize_entry("of", self.of())?;
        if self.lists_losing {
            map.serialize_entry("losing", &Losing(self))?;
        } else {
            map.serialize_entry("values", &Block { table: self, axes: &self.axes, index: 0 })?;
        }
        if !self.read.is_empty() {
            map.serialize_entry("read", &self.read)?;
        }
        if !self.proved {
            map.serialize_entry("proved", &false)?;
        }
        map.end()
    }
}

struct Losing<'a>(&'a Table);

impl Serialize for Losing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.losing())
    }
}

/// The cells over the last `axes`, at the `index`th choice of values for the others.
struct Block<'a> {
    table: &'a Table,
    axes: &'a [Axis],
    index: usize,
}

impl Serialize for Block<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some((axis, axes)) = self.axes.split_first() else {
            return self.table.cell(self.index).serialize(serializer);
        };
        let inner =
            |i: usize| Block { table: self.table, axes, index: self.index * axis.size() + i };
        serializer.collect_seq((0..axis.size()).map(inner))
    }
}

"""For spark-submit: writes a partitioned table with row ids in two commits, through Paimon's connector."""

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
rows = (
    "select id div 4 as episode_index, id % 4 as frame_index, array(id * 0.5D, -id) as action from range({}, {}, 1, 1)"
)
spark.sql("create database lake.spark")
spark.sql(f"""
    create table lake.spark.arm partitioned by (episode_index)
    tblproperties ('row-tracking.enabled' = 'true', 'data-evolution.enabled' = 'true') as {rows.format(0, 8)}""")
spark.sql(f"insert into lake.spark.arm {rows.format(8, 12)}")

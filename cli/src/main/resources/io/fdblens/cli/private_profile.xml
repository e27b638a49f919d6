<profiles>
  <default>
    <!-- The files are removed at the end, so they need not reach the disk. -->
    <fsync_metadata>0</fsync_metadata>
    <!-- A command asks each question once, so compiling its expressions takes longer than it saves. -->
    <compile_expressions>0</compile_expressions>
    <compile_aggregate_expressions>0</compile_aggregate_expressions>
    <compile_sort_description>0</compile_sort_description>
  </default>
</profiles>

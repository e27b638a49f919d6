<clickhouse>
  <profiles>
    <default>
      <!-- As on a server. -->
      <implicit_select>0</implicit_select>
    </default>
  </profiles>
  <quotas>
    <default/>
  </quotas>
  <users>
    <default>
      <password/>
      <profile>default</profile>
      <access_management>1</access_management>
    </default>
  </users>
</clickhouse>

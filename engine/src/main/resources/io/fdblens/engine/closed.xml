<clickhouse>
  <users>
    <!-- The embedded engine opens its ports as this user, and cannot if it has a password. -->
    <default replace="replace">
      <password/>
      <profile>default</profile>
      <grants>
        <query>GRANT SYSTEM LISTEN ON *.*</query>
      </grants>
    </default>
    <fdblens>
      <password>%s</password>
      <profile>default</profile>
      <access_management>1</access_management>
    </fdblens>
  </users>
</clickhouse>

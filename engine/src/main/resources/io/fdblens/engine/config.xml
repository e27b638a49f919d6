<clickhouse>
  <listen_host>127.0.0.1</listen_host>
  <http_port>%s</http_port>
  <tcp_port>%s</tcp_port>
  <path>db/</path>
  <users_config>users.xml</users_config>
  <logger>
    <console>1</console>
    <level>warning</level>
  </logger>
  <!-- The embedded engine's own pools are so small that merges and distributed sends stall. -->
  <background_pool_size>16</background_pool_size>
  <background_schedule_pool_size>32</background_schedule_pool_size>
  <background_distributed_schedule_pool_size>4</background_distributed_schedule_pool_size>
</clickhouse>

<users>
  <drill>
    <password>@PASSWORD@</password>
  </drill>
</users>

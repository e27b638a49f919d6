SELECT {{> parts/holds_checkpoint}}

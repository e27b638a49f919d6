SELECT count() FROM conflicts WHERE begin_key = '/orders/hot/key'

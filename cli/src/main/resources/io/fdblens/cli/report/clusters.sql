SELECT cluster FROM clusters

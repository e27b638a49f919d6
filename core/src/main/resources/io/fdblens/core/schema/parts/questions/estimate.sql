if(unrated = sampled, NULL, estimated) AS estimate, estimate / seconds AS rate

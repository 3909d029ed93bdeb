lane_add_kernels(
  angle_tmpl.c degrees_tmpl.c exp_tmpl.c hyperbolic_tmpl.c log_tmpl.c power_tmpl.c root_tmpl.c softmax_tmpl.c
  trigonometry_tmpl.c
  TYPES ${LANE_FLOAT_TYPES})
if(WIN32)
  lane_add_sources(huge_angles.c)
endif()
